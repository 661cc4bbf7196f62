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
 * Joins the data segments. Go's linker splits the data at every short run of zeros, which makes 100,000 segments whose
 * headers compress far worse than the zeros would. The program's initial memory doesn't change.
 * @param {Buffer} section
 */
function shrinkData(section) {
  return writeSegments(readMemory(new Reader(section, 0)));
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
