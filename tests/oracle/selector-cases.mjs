// Device selectors that the real API server and scheduler are asked about, and the device they see.
export const DRIVER = "gpu.example.com";
export const DEVICE = {
  name: "gpu-0",
  attributes: {
    model: { string: "A100-SXM4" },
    cores: { int: 64 },
    shared: { bool: true },
    firmware: { version: "1.10.3-rc.2" },
    "example.com/numa": { int: 1 },
  },
  capacity: { memory: { value: "40Gi" }, "example.com/lanes": { value: "1500m" } },
};

// One a line. $ stands for the device's own attributes, and # for its own capacities.
export const EXPRESSIONS = String.raw`
true
false
device.driver == "gpu.example.com"
device.driver != 'gpu.example.com'
device.driver == """gpu.example.com""" // a comment
device.driver == "gpu\x2eexample\u002ec\157m"
r"a\d" == "a\\d"
.device.driver == "gpu.example.com"
device["driver"] == "gpu.example.com"
device.drvier == "x"
device.allowMultipleAllocations
devices.driver == "x"
gpu == "x"
device.driver
device.driver == 1
device.driver > 1
device.driver = "x"
device.driver == "x
device.driver == "\q"
device.driver == "x" and true
(true
true true
true &&
true & true
1 + 1
"a" + 1 == "a1"
null == null
$.model == null
device.driver == null
has(device.driver)
has(device)
has($.model)
has($.missing)
has($["model"])
has($.model.inner)
has(device.attributes["other.com"].model)
has(device.attributes.other)
"model" in $
"missing" in $
"gpu.example.com" in device.attributes
"other.com" in device.attributes
"other.com" in device.capacity
1 in device.attributes
size(device.attributes) == 2
$.size() == 4
device.attributes["other.com"].size() == 0
device.attributes["other.com"].model == "x"
device.attributes.model == "x"
device.attributes["model"] == "A100-SXM4"
device.attributes["gpu.example.com/model"].string == "A100-SXM4"
device.attributes.other.model == "x"
device.attributes[1].model == "x"
device.attributes["example.com"].numa == 1
$.numa == 1
$["model"] == "A100-SXM4"
$.model.string == "A100-SXM4"
$.model["a"] == 1
$.shared
!$.shared
!!$.shared
$.model
$.cores
$.missing
!$.model
-$.model == 1
$.missing == 1
$.missing == 1 || true
true || $.missing == 1
$.missing == 1 && false
false && $.missing == 1
$.missing == 1 || false
true && $.missing == 1
$.missing == 1 || $.absent == 1
$.model && true
$.model || true
true && $.model
1 && true
$.shared ? true : $.missing
$.missing ? true : false
$.cores ? true : false
($.shared ? 1 : "a") == 1
$.cores == 64
$.cores == 0x40
$.cores == 64.0
$.cores == 64u
$.cores == "64"
$.cores != "64"
$.cores > 63.5
$.cores >= 64 && $.cores <= 64 && $.cores < 65
$.cores > "8"
$.model > 8
$.model < "B"
$.shared > false
$.shared > 1
64 == 64.0
64 < 64.5
$.cores * 2 + 1 - 9 / 2 % 3 == 128
-$.cores == -64
$.cores + 1.0 == 65.0
1.5 * 2.0 == 3e0
$.cores / 0 == 1
$.cores % 0 == 1
$.cores * 9223372036854775807 > 0
-9223372036854775808 < 0
9223372036854775808 > 0
$.model + "!" == "A100-SXM4!"
$.model + 1 == "x"
$.model - "a" == "x"
$.model in ["T4", "A100-SXM4",]
$.model in []
$.cores in [16, 32]
$.cores in ["64"]
$.cores in [64, "64"]
1 in ["a"]
"A" in $.model
$.missing in [1]
[1, 2][1] == 2
[1, 2][2] == 2
[1] + [2] == [1, 2]
{"A100-SXM4": 1}[$.model] == 1
{"a": 1}.b == 1
$.model in {"T4": true}
$.model.startsWith("A100") && $.model.endsWith("4") && $.model.contains("-S")
$.model.startsWith(1)
$.model.startswith("A")
$.model.startsWith()
startsWith($.model, "A")
$.cores.startsWith("6")
$.model.startsWith($.cores)
$.missing.startsWith("6")
$.model.lowerAscii() == "a100-sxm4"
$.model.upperAscii() == "A100-SXM4"
$.cores.lowerAscii() == "x"
$.model.size() == 9 && size("né") == 2
$.cores.size() == 2
" a ".trim() == "a"
$.model.split("-")[1] == "SXM4"
$.model.replace("0", "1") == "A111-SXM4"
$.model.indexOf("S") == 5
$.model.substring(1, 4) == "100"
$.model.substring(5) == "SXM4"
$.model.substring(50) == ""
$.model.matches("^A[0-9]+-")
$.model.matches("^.*a100.*$$")
$.model.matches("(?i)^.*a100.*$$")
$.model.matches("^(A|H)\\d{3}(-\\w+)?$$")
$.model.matches("^(?:T4|V100)$$")
$.model.matches("0{3,}")
$.model.matches("[^A-Z0-9]S")
$.model.matches("(.*)*x")
$.model.matches("\\bSXM")
$.model.matches("[[:digit:]]")
matches($.model, "SXM")
$.model.matches("(")
$.model.matches("*A")
$.model.matches("[A")
$.cores.matches("6")
int("64") == $.cores
int($.model) == 1
string($.cores) == "64"
double($.cores) > 1.5
type($.cores) == int
#.memory == quantity("40Gi")
#.memory == quantity("40960Mi")
#.memory != quantity("40G")
#.memory == "40Gi"
#.memory >= quantity("1Gi")
#.memory > 1
#.memory.value == 1
#.missing.isInteger()
device.capacity["other.com"].memory.isInteger()
#.memory.compareTo(quantity("40Gi")) == 0
#.memory.compareTo(quantity("41Gi")) == -1
#.memory.compareTo("40Gi") == 0
#.memory.compareTo(quantity("40GB")) == 0
#.memory.compareTo(quantity("lots")) == 0
#.memory.compareTo(quantity("1iG")) == 0
#.memory.compareTo(quantity(40)) == 0
#.memory.compareTo($.cores) == 0
#.memory.isGreaterThan(quantity("40G"))
#.memory.isLessThan(quantity("40G"))
#.memory.asInteger() == 42949672960
#.memory.isInteger()
#.memory.asApproximateFloat() > 4e10
#.memory.add(quantity("1Gi")).sub(1).compareTo(quantity("41Gi")) < 0
#.memory.sign() == 1
sign(#.memory) == 1
device.capacity["example.com"].lanes.isInteger()
device.capacity["example.com"].lanes.asInteger() == 1
quantity("2000m").isInteger()
quantity("1.0").isInteger()
quantity("1.5k").isInteger()
quantity("1.5Gi").isInteger()
isQuantity("1Gi") && !isQuantity("1GB")
$.cores.compareTo(quantity("1")) > 0
$.model.isGreaterThan(quantity("1"))
$.cores == quantity("64")
quantity("64") == $.cores
quantity("64") != $.cores
$.firmware == semver("1.10.3-rc.2")
$.firmware == semver("1.10.3-rc.2+build")
$.firmware == "1.10.3-rc.2"
$.firmware != "1.10.3-rc.2"
"1.10.3-rc.2" == $.firmware
$.firmware > semver("1.0.0")
$.firmware > "1.0.0"
$.firmware.isGreaterThan(semver("1.9.0"))
$.firmware.isLessThan(semver("1.10.3"))
$.firmware.isLessThan(semver("1.10.3-rc.10"))
$.firmware.compareTo(semver("1.10.3-rc")) == 1
$.firmware.compareTo(semver("1.10.3-7")) == 1
$.firmware.isGreaterThan(semver("1.9"))
$.firmware.isGreaterThan(semver("v1.9.0"))
$.firmware.isGreaterThan(semver("v1.9", true))
$.firmware.isGreaterThan(quantity("1"))
$.firmware.major() == 1 && $.firmware.minor() == 10 && $.firmware.patch() == 3
$.model.major() == 1
isSemver("1.2.3") && !isSemver("1.02.3")
cel.bind(own, $, own.shared && own.cores == 64)
cel.bind(a, 1, cel.bind(a, a + 1, a == 2))
cel.bind(unused, $.missing, true)
cel.bind(a, $.shared, a)
cel.bind("a", 1, true)
["A100", "H100"].exists(name, $.model.startsWith(name))
[1, 2].all(n, n < $.cores)
[64, 64].exists_one(n, n == $.cores)
$.exists(key, key == "model")
[0, 1].exists(n, 1 / n == 1)
[0, 1].all(n, 1 / n == 1)
$.model.exists(c, true)
[1, 2].filter(n, n > 1).size() == 1
[1, 2].map(n, n * 2) == [2, 4]
$.?missing.orValue("none") == "none"
$.?model.orValue("none") == "A100-SXM4"
$[?"model"].hasValue()
$.?missing.value() == 1
$.?missing.orValue(false)
sets.contains([1, 2], [1])
duration("1s") < duration("2s")
b"a" == b"a"
frobnicate(1)
`
  .trim()
  .split("\n")
  .map((line) =>
    line.replace(
      /\$\$|[$#]/g,
      (mark) =>
        ({ $$: "$", $: `device.attributes["${DRIVER}"]`, "#": `device.capacity["${DRIVER}"]` })[
          mark
        ],
    ),
  );
