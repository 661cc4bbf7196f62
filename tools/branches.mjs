// Go compiles a function to a loop around one br_table, so that a goroutine can resume anywhere in it:
//
//   block $unwind  loop $again  block … block  local.get $pc  br_table  end  …  end  …  end  end  i32.const 1
//
// Each branch to $unwind or $again has a different depth, which compresses badly. Both have simpler equivalents.
import { leb, Reader } from "./binary.mjs";

/** @typedef {{code: number, operands: number[], bytes: Buffer}} Instruction */

const op = {
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  end: 0x0b,
  br: 0x0c,
  brIf: 0x0d,
  brTable: 0x0e,
  return: 0x0f,
  localGet: 0x20,
  localSet: 0x21,
  const: 0x41,
};
const noResult = 0x40;
const unwindTail = Buffer.of(op.end, op.const, 1, op.end);
const returnOneIf = Buffer.of(op.if, noResult, op.const, 1, op.return, op.end);

/**
 * Rewrites one function body. A branch to $unwind becomes a direct return. A forward jump through $again becomes a
 * direct branch to the block that the table would have chosen.
 * @param {Buffer} body
 */
export function straighten(body) {
  const reader = new Reader(body, 0);
  for (let count = 2 * reader.number(); count > 0; count--) reader.number();
  const locals = body.subarray(0, reader.at);
  const code = [];
  while (reader.at < body.length) code.push(readInstruction(reader));

  const last = code.slice(-3).map(({ bytes }) => bytes);
  const unwinds = Buffer.concat(last).equals(unwindTail);
  const unwind = unwinds ? opener(code, code.length - 3) : -1;
  const dispatch = findDispatch(code);
  const output = code.map(({ bytes }) => bytes);
  /** The open blocks, by the index of the instruction that opened each. @type {number[]} */
  const open = [];
  /** The block that the table chooses for each $pc. @type {(number | undefined)[]} */
  let targets = [];
  for (const [index, { code: opcode, operands }] of code.entries()) {
    const label = open.at(-1 - (operands[0] ?? 0));
    if (opens(opcode)) open.push(index);
    else if (opcode === op.end) open.pop();
    else if (index === dispatch?.table) targets = operands.map((depth) => open.at(-1 - depth));
    else if (opcode === op.brIf && label === unwind) output[index] = returnOneIf;
    else if (opcode === op.br && dispatch && label === dispatch.loop) {
      const [value, set] = [code[index - 2], code[index - 1]];
      if (value?.code !== op.const || !isPc(set, op.localSet)) continue;
      const place = open.lastIndexOf(targets[value.operands[0] ?? -1] ?? -1);
      if (place < 0) continue;
      output.fill(Buffer.alloc(0), index - 2, index);
      output[index] = Buffer.concat([Buffer.of(op.br), leb(open.length - 1 - place)]);
    }
  }
  return Buffer.concat([locals, ...output]);
}

/** @param {number} opcode */
function opens(opcode) {
  return opcode === op.block || opcode === op.loop || opcode === op.if;
}

/**
 * @param {Instruction | undefined} instruction
 * @param {number} opcode
 */
function isPc(instruction, opcode) {
  return instruction?.code === opcode && instruction.operands[0] === 0;
}

/**
 * Finds the block that an `end` closes. It gives -1 if that is a loop or an if.
 * @param {Instruction[]} code
 * @param {number} end
 */
function opener(code, end) {
  for (let index = end - 1, depth = 0; index >= 0; index--) {
    const opcode = code[index]?.code ?? 0;
    if (opcode === op.end) depth++;
    else if (opens(opcode) && depth-- === 0) return opcode === op.block ? index : -1;
  }
  return -1;
}

/**
 * Finds the loop and its table, if only blocks come between them and nothing else reads $pc.
 * @param {Instruction[]} code
 */
function findDispatch(code) {
  const loop = code.findIndex((instruction) => instruction.code === op.loop);
  const read = code.findIndex((instruction, index) => index > loop && instruction.code !== op.block);
  const reads = code.filter((instruction) => isPc(instruction, op.localGet)).length;
  const found = loop >= 0 && reads === 1 && isPc(code[read], op.localGet) && code[read + 1]?.code === op.brTable;
  return found ? { loop, table: read + 1 } : undefined;
}

/**
 * @param {Reader} reader
 * @returns {Instruction}
 */
function readInstruction(reader) {
  const start = reader.at;
  const code = reader.bytes.readUInt8(reader.at++);
  const operands = [];
  for (let count = operandCount(code, reader); count > 0; count--) operands.push(reader.number());
  return { code, operands, bytes: reader.bytes.subarray(start, reader.at) };
}

/**
 * Counts the operands of an instruction that Go emits, and throws for any other. It skips operands that aren't LEB128.
 * @param {number} code
 * @param {Reader} reader
 */
function operandCount(code, reader) {
  const within = (/** @type {number} */ first, /** @type {number} */ last) => first <= code && code <= last;
  if (within(0x45, 0xc4) || within(0x00, 0x01) || within(0x1a, 0x1b)) return 0;
  if (code === 0x05 || code === op.end || code === op.return) return 0;
  if (opens(code) || within(op.br, op.brIf) || code === 0x10 || within(0x20, 0x24) || within(0x3f, 0x42)) return 1;
  if (code === 0x11 || within(0x28, 0x3e)) return 2;
  if (code === op.brTable) return reader.number() + 1;
  if (within(0x43, 0x44)) {
    reader.at += code === 0x43 ? 4 : 8;
    return 0;
  }
  // The 0xfc prefix introduces saturating conversions, memory.copy and memory.fill.
  const count = code === 0xfc ? [0, 0, 0, 0, 0, 0, 0, 0, undefined, undefined, 2, 1][reader.number()] : undefined;
  if (count === undefined) throw new Error(`Unknown instruction 0x${code.toString(16)}. Add it to tools/branches.mjs.`);
  return count;
}
