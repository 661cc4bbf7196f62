// This reads a dropped or chosen folder. The engine decides which of its files are input.
import type { Folder } from "../engine/protocol.ts";
import { editorBytes } from "./input.ts";
import type { Parts } from "./parts.ts";

/** A folder's name, and a way to get each of its files by its path in the folder. */
export interface Listing {
  name: string;
  files: Map<string, () => Promise<File>>;
}

/** The files to open, and what the engine said about the rest. */
export interface Selection extends Omit<Folder, "files"> {
  files: File[];
}

/** These folders can have very many files, and the engine would skip them all. */
const unsearched = /^(?:\.|node_modules$)/;

/** Lists what was dropped, if it includes a folder. It must be called while the drop event is being handled. */
export function droppedFolder(data: DataTransfer): Promise<Listing> | undefined {
  const entries = [...data.items].flatMap((item) => item.webkitGetAsEntry?.() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return undefined;
  const only = entries.length === 1 ? entries[0] : undefined;
  const listing: Listing = { name: only?.name ?? ".", files: new Map() };
  const visit = async (entry: FileSystemEntry): Promise<void> => {
    if (entry.isFile) {
      const path = entry.fullPath.slice((only?.fullPath.length ?? 0) + 1);
      listing.files.set(
        path,
        () => new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
      );
    } else if (entry === only || !unsearched.test(entry.name)) {
      await Promise.all((await childrenOf(entry as FileSystemDirectoryEntry)).map(visit));
    }
  };
  return Promise.all(entries.map(visit)).then(() => listing);
}

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (!some.length) return children;
    children.push(...some);
  }
}

/** Lists the files from the browser's folder picker. Each of their paths begins with the folder's name. */
export function chosenFolder(files: File[]): Listing {
  const name = files[0]?.webkitRelativePath.split("/")[0] ?? "";
  return {
    name,
    files: new Map(files.map((file) => [file.webkitRelativePath.slice(name.length + 1), async () => file])),
  };
}

/** Picks the files that are input, and names each by its path. Call it from a task. */
export async function select({ session }: Parts, { name, files }: Listing): Promise<Selection> {
  const { folder } = await session.call({ method: "folder", name, paths: [...files.keys()] });
  const selection: Selection = { skipped: 0, ...folder, files: [] };
  for (const path of folder?.files ?? []) {
    const file = await files.get(path)?.();
    // The beginning of a large file is enough to recognize it.
    const head = await file?.slice(0, editorBytes).arrayBuffer();
    const foreign = !path.endsWith(".gz") && (await session.call({ method: "recognize", name: path }, head)).foreign;
    if (file && !foreign) selection.files.push(new File([file], path));
    else selection.skipped++;
  }
  return selection;
}
