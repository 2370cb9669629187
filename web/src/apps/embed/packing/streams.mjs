// Opcodes, local variables and constants compress better apart than mixed.

export const STREAMS = 3;
const [OPCODES, LOCALS, CONSTANTS] = [0, 1, 2];

/** @param {number} opcode */
function operandStreams(opcode) {
  if (opcode >= 0x20 && opcode <= 0x22) return [LOCALS];
  if (opcode >= 0x28 && opcode <= 0x3e) return [OPCODES, CONSTANTS]; // Loads and stores.
  if (opcode === 0x41 || opcode === 0x42) return [CONSTANTS];
  // Blocks, branches, calls and globals.
  return [0x02, 0x03, 0x04, 0x06, 0x0c, 0x0d, 0x10, 0x23, 0x24].includes(opcode) ? [OPCODES] : [];
}

/**
 * Goes through a module, and says which stream each byte belongs to. Splitting and joining take the
 * same steps, so a byte that is mistaken for an opcode costs only some compression.
 * @param {number} size
 * @param {number} codeEnd What follows is text, which stays in one stream.
 * @param {(at: number, stream: number) => number} move Moves that byte, and returns it.
 */
export function eachByte(size, codeEnd, move) {
  const operands = Array.from({ length: 256 }, (_, opcode) => operandStreams(opcode));
  let at = 0;
  while (at < codeEnd) {
    for (const stream of operands[move(at++, OPCODES)]) {
      for (let goesOn = true; goesOn && at < codeEnd;) goesOn = move(at++, stream) >= 0x80;
    }
  }
  while (at < size) move(at++, OPCODES);
}
