// Fetches a mod's pictures and sounds. An element cannot send a key, so it is handed the file.

const MEDIA = "/api/media/";
const AT_ONCE = 4; // a request that waited in the browser's own queue would seem to have stalled

export const isOnTheServer = (address) => typeof address === "string" && address.startsWith(MEDIA);
export const pathOf = (address) => address.replace("/api/", "");

const held = new Map();

// What an element or a player can use in place of `address`. `fetchBlob` is asked once for each.
export function localFile(address, fetchBlob) {
  if (!held.has(address)) {
    const file = fetchBlob(pathOf(address)).then(forUse);
    held.set(address, file);
    file.catch(() => held.delete(address));
  }
  return held.get(address);
}

// The loaded image is kept, so that a tile never shows before its picture.
async function forUse(blob) {
  if (blob.type.startsWith("audio/")) return { value: blob };
  // Opened in a tab, a drawing's blob would be a page of this site. A data address is nobody's.
  const value = blob.type.includes("svg") ? await asData(blob) : URL.createObjectURL(blob);
  return { value, image: Object.assign(new Image(), { src: value }) };
}

const asData = (blob) =>
  new Promise((done) => {
    const reader = Object.assign(new FileReader(), { onload: () => done(reader.result) });
    reader.readAsDataURL(blob);
  });

const slotsIn = (entry) =>
  Object.entries(entry).flatMap(([key, value]) => {
    if (isOnTheServer(value)) return /^(picture|sound)$/.test(key) ? [[entry, key]] : [];
    return value && typeof value === "object" ? slotsIn(value) : [];
  });

// Puts every file into a box's `art`. All are fetched before play, in the order of their
// addresses, so that no request can tell which tile has come up.
export async function fillIn(art, fetchBlob, onProgress = (_done, _total) => {}) {
  const slots = slotsIn(art);
  const waiting = [...new Set(slots.map(([entry, key]) => entry[key]))].sort();
  let [done, total] = [0, waiting.length];
  const work = async () => {
    while (waiting.length) {
      await localFile(waiting.shift(), fetchBlob);
      onProgress(++done, total);
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  for (const [entry, key] of slots) entry[key] = (await held.get(entry[key])).value;
}
