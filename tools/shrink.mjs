// Makes Go's WebAssembly compress better. No instruction changes: only the data section is rewritten.

const dataSection = 11;

/**
 * Go's linker cuts the data at every short run of zeros into 100,000 segments, whose headers compress far worse
 * than the zeros would. This joins them, and blanks the tables that serve only to put line numbers in a stack trace.
 * @param {Buffer} wasm
 */
export function shrink(wasm) {
  const reader = new Reader(wasm, 8);
  while (reader.at < wasm.length) {
    const start = reader.at;
    const id = reader.number();
    const end = reader.number() + reader.at;
    if (id === dataSection) {
      const memory = readMemory(reader);
      blankLineTables(memory);
      const body = writeSegments(memory);
      return Buffer.concat([wasm.subarray(0, start), leb(id), leb(body.length), body, wasm.subarray(end)]);
    }
    reader.at = end;
  }
  throw new Error("The engine has no data section.");
}

class Reader {
  /**
   * @param {Buffer} bytes
   * @param {number} at
   */
  constructor(bytes, at) {
    this.bytes = bytes;
    this.at = at;
  }

  /** Reads a LEB128 number that is not negative. */
  number() {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.bytes.readUInt8(this.at++);
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }
}

/**
 * Writes a number so that it reads the same as signed and as unsigned LEB128.
 * @param {number} value
 */
function leb(value) {
  const bytes = [];
  let rest = value;
  for (; rest >= 64; rest >>>= 7) bytes.push((rest & 127) | 128);
  return Buffer.from([...bytes, rest]);
}

const active = 0x00;
const constant = 0x41;
const endOfOffset = 0x0b;

/** @param {Reader} reader */
function readMemory(reader) {
  const segments = Array.from({ length: reader.number() }, () => {
    if (reader.number() !== active || reader.number() !== constant) throw new Error("Unknown kind of data segment.");
    const address = reader.number();
    reader.at++;
    const length = reader.number();
    reader.at += length;
    return { address, bytes: reader.bytes.subarray(reader.at - length, reader.at) };
  });
  const memory = Buffer.alloc(segments.reduce((size, { address, bytes }) => Math.max(size, address + bytes.length), 0));
  for (const { address, bytes } of segments) bytes.copy(memory, address);
  return memory;
}

/** @param {Buffer} memory */
function writeSegments(memory) {
  const gap = Buffer.alloc(256);
  const segments = [];
  for (let from = 0; from < memory.length; from++) {
    if (memory[from] === 0) continue;
    const found = memory.indexOf(gap, from);
    const to = found < 0 ? memory.length : found;
    const header = [Buffer.of(active, constant), leb(from), Buffer.of(endOfOffset), leb(to - from)];
    segments.push(Buffer.concat([...header, memory.subarray(from, to)]));
    from = to;
  }
  return Buffer.concat([leb(segments.length), ...segments]);
}

/**
 * The layout is that of pcHeader and _func in Go's runtime, which the magic number vouches for.
 * To the runtime a table at offset 0 is absent, so a trace still names each function, with "?" for its line.
 * @param {Buffer} memory
 */
function blankLineTables(memory) {
  const header = memory.indexOf(Buffer.from("f1ffffff00000108", "hex"));
  if (header < 0) throw new Error("This Go release has another symbol table format; tools/shrink.mjs must learn it.");
  const word = (/** @type {number} */ at) => memory.readUInt32LE(at);
  const [units = 0, , tables = 0, functions = 0] = [40, 48, 56, 64].map((field) => header + word(header + field));
  const field = { stack: 16, file: 20, line: 24, dataCount: 28, unit: 32, startLine: 36, data: 44 };
  const before = Buffer.from(memory.subarray(tables, functions));
  memory.fill(0, units, functions);
  for (let index = 0; index < word(header + 8); index++) {
    const record = functions + word(functions + 8 * index + 4);
    const kept = Array.from({ length: word(record + field.dataCount) }, (_, i) => field.data + 4 * i);
    for (const offset of [field.stack, ...kept].map((at) => word(record + at))) {
      if (offset !== 0) before.copy(memory, tables + offset, offset, endOfTable(before, offset));
    }
    for (const at of [field.file, field.line, field.unit, field.startLine]) memory.writeUInt32LE(0, record + at);
  }
}

/**
 * A table is pairs of numbers, up to a zero that is not its first.
 * @param {Buffer} tables
 * @param {number} offset
 */
function endOfTable(tables, offset) {
  const reader = new Reader(tables, offset);
  do {
    reader.number();
    reader.number();
  } while (tables[reader.at] !== 0);
  return reader.at;
}
