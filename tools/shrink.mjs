// Makes Go's WebAssembly compress better.
import { leb, Reader } from "./binary.mjs";
import { straighten } from "./branches.mjs";

const codeSection = 10;
const dataSection = 11;

/** @param {Buffer} wasm */
export function shrink(wasm) {
  const reader = new Reader(wasm, 8);
  const parts = [wasm.subarray(0, 8)];
  while (reader.at < wasm.length) {
    const id = reader.number();
    const section = reader.sized();
    const body = id === codeSection ? shrinkCode(section) : id === dataSection ? shrinkData(section) : section;
    parts.push(leb(id), leb(body.length), body);
  }
  return Buffer.concat(parts);
}

/** @param {Buffer} section */
function shrinkCode(section) {
  const reader = new Reader(section, 0);
  const bodies = Array.from({ length: reader.number() }, () => straighten(reader.sized()));
  return Buffer.concat([leb(bodies.length), ...bodies.flatMap((body) => [leb(body.length), body])]);
}

/**
 * Go's linker cuts the data at every short run of zeros into 100,000 segments, whose headers compress far worse
 * than the zeros would. This joins them, and blanks the tables that serve only to print a stack trace.
 * The engine is deterministic, so the command gives the full trace for the same input.
 * @param {Buffer} section
 */
function shrinkData(section) {
  const memory = readMemory(new Reader(section, 0));
  blankTraceTables(memory);
  return writeSegments(memory);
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
    return { address, bytes: reader.sized() };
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
 * To the runtime a table or a name at offset 0 is absent. It knows some of its own functions by name, so those stay.
 * @param {Buffer} memory
 */
function blankTraceTables(memory) {
  const header = memory.indexOf(Buffer.from("f1ffffff00000108", "hex"));
  if (header < 0) throw new Error("This Go release has another symbol table format; tools/shrink.mjs must learn it.");
  const word = (/** @type {number} */ at) => memory.readUInt32LE(at);
  const [names = 0, units = 0, tables = 0, functions = 0] = [32, 40, 56, 64].map((at) => header + word(header + at));
  const field = {
    name: 4,
    stack: 16,
    file: 20,
    line: 24,
    dataCount: 28,
    unit: 32,
    startLine: 36,
    moreCount: 43,
    data: 44,
  };
  // Where a signal may preempt, which WebAssembly has none of, and how to print arguments.
  const spare = { tables: [0, 3], data: [5, 6] };
  const before = Buffer.from(memory.subarray(tables, functions));
  memory.fill(0, units, functions);
  for (let from = names, to = 0; from < units; from = to + 1) {
    to = memory.indexOf(0, from);
    if (!/^(runtime|internal\/|reflect\.|testing\.|main\.)/.test(memory.toString("latin1", from, to)))
      memory.fill(0, from, to);
  }
  for (let index = 0; index < word(header + 8); index++) {
    const record = functions + word(functions + 8 * index + 4);
    const count = word(record + field.dataCount);
    const data = Array.from({ length: count + (memory[record + field.moreCount] ?? 0) }, (_, i) => field.data + 4 * i);
    for (const [i, at] of data.entries()) {
      if (i < count ? spare.tables.includes(i) : spare.data.includes(i - count)) {
        memory.writeInt32LE(i < count ? 0 : -1, record + at);
      }
    }
    const kept = data.slice(0, count);
    for (const offset of [field.stack, ...kept].map((at) => word(record + at))) {
      if (offset !== 0) before.copy(memory, tables + offset, offset, endOfTable(before, offset));
    }
    for (const at of [field.file, field.line, field.unit, field.startLine]) memory.writeUInt32LE(0, record + at);
    if (memory[names + word(record + field.name)] === 0) memory.writeUInt32LE(0, record + field.name);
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
