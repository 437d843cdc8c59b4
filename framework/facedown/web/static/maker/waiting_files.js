// Files that were chosen but have not reached the server yet. They outlive a reload.
// Where the browser has no room for them, they are only sent.

const STORE = "files";

const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

let database;

async function transact(work) {
  try {
    if (!database) {
      const opening = indexedDB.open("maker");
      opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "key" });
      database = done(opening);
    }
    const transaction = (await database).transaction(STORE, "readwrite");
    const request = work(transaction.objectStore(STORE));
    await new Promise((resolve) => {
      transaction.oncomplete = transaction.onabort = resolve;
    });
    return request?.result;
  } catch {
    return undefined;
  }
}

// A key begins with its draft's token, and sorts in the order of choosing.
export const entriesFor = (token, files, target) =>
  files.map((file, index) => ({
    key: [token, Date.now(), index, Math.random()],
    file,
    target,
  }));

export const remember = (entries) =>
  transact((store) => {
    for (const entry of entries) store.put(entry);
  });

export const forget = (entry) => transact((store) => store.delete(entry.key));

export const waitingFor = async (token) =>
  (await transact((store) => store.getAll(IDBKeyRange.bound([token], [token, []])))) ?? [];
