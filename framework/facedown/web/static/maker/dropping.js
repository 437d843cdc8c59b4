// Files and folders that are dropped on an element.

export function acceptDrops(element, take) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  const mark = (isOver) => element.toggleAttribute("data-dropping", isOver);
  element.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    mark(true);
  });
  element.addEventListener("dragleave", () => mark(false));
  element.addEventListener("drop", async (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    mark(false);
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    take((await Promise.all(items.map(filesOf))).flat());
  });
}

function filesOf(item) {
  const entry = item.webkitGetAsEntry();
  return entry?.isDirectory ? filesIn(entry) : [item.getAsFile()];
}

async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((...outcomes) => entry.file(...outcomes));
    return [Object.assign(file, { path: entry.fullPath.slice(1) })];
  }
  const [reader, entries] = [entry.createReader(), []];
  for (let more = true; more; ) {
    const batch = await new Promise((...outcomes) => reader.readEntries(...outcomes));
    entries.push(...batch.filter(({ name }) => !name.startsWith(".")));
    more = batch.length > 0;
  }
  entries.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  return (await Promise.all(entries.map(filesIn))).flat();
}
