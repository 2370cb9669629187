// A decoder for raw LZMA with lc=4, lp=0 and pb=0. The libraries are 8 to 13 kB larger, and slower.

/** Reads bits whose odds are learnt as it goes. Each table of odds is a slice of one array. */
class RangeDecoder {
  readonly #odds = new Uint16Array(1 << 14).fill(1024);
  readonly #input: Uint8Array;
  #tablesEnd = 0;
  #at = 5;
  #range = 2 ** 32 - 1;
  #code: number;

  constructor(input: Uint8Array) {
    this.#input = input;
    this.#code = new DataView(input.buffer, input.byteOffset).getUint32(1);
  }

  /** Returns where the new table starts. */
  table(size: number): number {
    return (this.#tablesEnd += size) - size;
  }

  bit(slot: number): number {
    const odds = this.#odds[slot];
    const bound = (this.#range >>> 11) * odds;
    const isOne = this.#code >= bound;
    this.#odds[slot] = isOne ? odds - (odds >> 5) : odds + ((2048 - odds) >> 5);
    return this.#narrow(isOne, bound, isOne ? this.#range - bound : bound);
  }

  /** A bit with even odds. */
  plainBit(): number {
    const half = this.#range >>> 1;
    return this.#narrow(this.#code >= half, half, half);
  }

  /** A number, whose every bit has odds for each value of the bits before it. */
  number(table: number, bits: number, lowestFirst = false): number {
    let node = 1;
    let reversed = 0;
    for (let i = 0; i < bits; i++) {
      node = node * 2 + this.bit(table + node);
      reversed |= (node & 1) << i;
    }
    return lowestFirst ? reversed : node - (1 << bits);
  }

  #narrow(isOne: boolean, bound: number, range: number): number {
    if (isOne) this.#code -= bound;
    this.#range = range;
    if (range < 2 ** 24) {
      this.#range *= 256;
      this.#code = this.#code * 256 + this.#input[this.#at++];
    }
    return isOne ? 1 : 0;
  }
}

/** Of the twelve states, which remember what the last few items were, these follow a literal. */
const LITERAL_STATES = 7;

export function decodeLzma(input: Uint8Array, size: number): Uint8Array {
  const decoder = new RangeDecoder(input);
  const [isMatch, isRepeat, isOlder, isLong, isThird, isFourth] = [0, 0, 0, 0, 0, 0].map(() =>
    decoder.table(12),
  );
  const readLiteral = literalReader(decoder);
  const readDistance = distanceReader(decoder);
  const [readLength, readRepeatLength] = [lengthReader(decoder), lengthReader(decoder)];
  const output = new Uint8Array(size);
  const distances = [1, 1, 1, 1]; // The latest first.
  for (let at = 0, state = 0; at < size;) {
    const afterLiteral = state < LITERAL_STATES;
    if (!decoder.bit(isMatch + state)) {
      const unexpected = afterLiteral ? undefined : output[at - distances[0]];
      output[at] = readLiteral(at > 0 ? output[at - 1] : 0, unexpected);
      at++;
      state = Math.max(0, state - (state < 10 ? 3 : 6));
      continue;
    }
    let length = 1;
    if (!decoder.bit(isRepeat + state)) {
      length = readLength();
      distances.pop();
      distances.unshift(readDistance(length));
      state = afterLiteral ? 7 : 10;
    } else {
      const age =
        decoder.bit(isOlder + state) &&
        1 + (decoder.bit(isThird + state) && 1 + decoder.bit(isFourth + state));
      distances.unshift(...distances.splice(age, 1));
      if (age > 0 || decoder.bit(isLong + state)) length = readRepeatLength();
      state = afterLiteral ? (length > 1 ? 8 : 9) : 11;
    }
    for (const end = at + length; at < end; at++) output[at] = output[at - distances[0]];
  }
  return output;
}

/** Just after a match, the byte that would have continued it tells something of the literal. */
function literalReader(decoder: RangeDecoder) {
  const tables = decoder.table(16 * 0x300);
  return (previous: number, unexpected?: number): number => {
    const table = tables + (previous >> 4) * 0x300;
    let node = 1;
    for (let shift = 7; shift >= 0; shift--) {
      const agrees = unexpected !== undefined && (0x100 | unexpected) >> (shift + 1) === node;
      const part = agrees ? 1 + ((unexpected >> shift) & 1) : 0;
      node = node * 2 + decoder.bit(table + part * 0x100 + node);
    }
    return node & 0xff;
  };
}

function lengthReader(decoder: RangeDecoder) {
  const [choice, short, middle, long] = [2, 8, 8, 256].map((size) => decoder.table(size));
  return (): number => {
    if (!decoder.bit(choice)) return 2 + decoder.number(short, 3);
    return decoder.bit(choice + 1) ? 18 + decoder.number(long, 8) : 10 + decoder.number(middle, 3);
  };
}

/** A slot gives a distance's size and its two highest bits. */
function distanceReader(decoder: RangeDecoder) {
  const [slots, near, lowest] = [4 * 64, 128, 16].map((size) => decoder.table(size));
  return (length: number): number => {
    const slot = decoder.number(slots + Math.min(length - 2, 3) * 64, 6);
    if (slot < 4) return slot + 1;
    const bits = (slot >> 1) - 1;
    let distance = (2 | (slot & 1)) << bits;
    if (slot < 14) return distance + decoder.number(near + distance - slot, bits, true) + 1;
    for (let bit = bits - 1; bit >= 4; bit--) distance += decoder.plainBit() << bit;
    return distance + decoder.number(lowest, 4, true) + 1;
  };
}
