// The exams that she has set, kept whole. A seed is not enough: a later release may draw other papers from it.
// They are too large for localStorage.
const STORE = "exams";

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

async function inStore(mode, act) {
  const opening = indexedDB.open("tree-tutor", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "result.id" });
  const transaction = (await outcome(opening)).transaction(STORE, mode);
  const request = act(transaction.objectStore(STORE));
  await outcome(transaction);
  return request.result;
}

// The latest first. Each has its `result`, the `basis` that it was set from, and its `time`.
export const exams = [];

export const examsRecalled = inStore("readonly", (store) => store.getAll()).then(
  (kept) => exams.push(...kept.sort((a, b) => b.time - a.time)),
  () => {}, // a browser may refuse storage
);

// Whether it could be kept.
export function keepExam(basis, result) {
  const exam = { basis, result, time: Date.now() };
  exams.splice(0, exams.length, exam, ...exams.filter((other) => other.result.id !== result.id));
  return inStore("readwrite", (store) => store.put(exam)).then(
    () => true,
    () => false,
  );
}

export function forgetExams() {
  exams.length = 0;
  inStore("readwrite", (store) => store.clear()).catch(() => {});
}
