// What is too large for localStorage: the exams that she has set, her paper's files, and her marking.
const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

let database;

async function inStore(name, mode, act) {
  if (!database) {
    const opening = indexedDB.open("tree-tutor", 2);
    opening.onupgradeneeded = ({ oldVersion }) => {
      if (oldVersion < 1) opening.result.createObjectStore("exams", { keyPath: "result.id" });
      opening.result.createObjectStore("work");
    };
    database = outcome(opening);
  }
  const transaction = (await database).transaction(name, mode);
  const request = act(transaction.objectStore(name));
  await outcome(transaction);
  return request.result;
}

// Whether it could be done: a browser may refuse storage.
const written = (name, act) =>
  inStore(name, "readwrite", act).then(
    () => true,
    () => false,
  );

// `exams` has the latest first, each with its `result`, the `basis` that it was set from, and its `time`. They are kept
// whole, since a later release may draw other papers from a seed. `files` are the paper's, by name.
export const kept = { exams: [], files: {}, marking: undefined };

export const recalled = Promise.all([
  inStore("exams", "readonly", (store) => store.getAll()),
  ...["files", "marking"].map((key) => inStore("work", "readonly", (store) => store.get(key))),
]).then(
  ([exams, files = {}, marking]) =>
    Object.assign(kept, { exams: exams.sort((a, b) => b.time - a.time), files, marking }),
  () => {},
);

export const keepWork = (key) => written("work", (store) => store.put(kept[key], key));

export function keepExam(basis, result) {
  const exam = { basis, result, time: Date.now() };
  kept.exams = [exam, ...kept.exams.filter((other) => other.result.id !== result.id)];
  return written("exams", (store) => store.put(exam));
}

export const hasKept = () => Boolean(kept.exams.length || kept.marking || Object.keys(kept.files).length);

export function forgetKept() {
  Object.assign(kept, { exams: [], files: {}, marking: undefined });
  for (const name of ["exams", "work"]) written(name, (store) => store.clear());
}
