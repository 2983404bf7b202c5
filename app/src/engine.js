// The page's end of the worker: it starts it, asks it, and shows how far it has got.
import { byId } from "./dom.js";
import { inflated } from "./inflate.js";
import { plain } from "./messages.js";
import { t } from "./words.js";

// A worker from a blob may not be a module on a page opened from disk, so a tiny one loads the real one.
const LOADER = `addEventListener("message", async ({ data }) => {
  await import(URL.createObjectURL(new Blob([data], { type: "text/javascript" })));
  postMessage("loaded");
}, { once: true });`;

const waiting = new Map();
let worker;
let ready = false;
let asked = 0;

class Cancelled extends Error {}

function showProgress(step, share) {
  const working = [...waiting.values()].some(({ quiet }) => !quiet);
  byId("status").hidden = ready && !working;
  byId("cancel").hidden = !ready || !working;
  byId("doing").textContent = step ?? t(ready ? "working" : "loading");
  if (share === undefined) byId("progress").removeAttribute("value");
  else byId("progress").value = share;
}

// The engine is the end of the file, so the page above it can be used while it arrives.
function arrived() {
  const parts = {};
  const watcher = new MutationObserver(() => {
    const last = [...document.querySelectorAll("[data-share]")].at(-1);
    showProgress(t("arriving"), Number(last?.dataset.share ?? 0));
  });
  watcher.observe(document.body, { childList: true });
  return new Promise((resolve) => {
    addEventListener("DOMContentLoaded", () => {
      watcher.disconnect();
      for (const { dataset, text } of document.querySelectorAll("[data-part]")) {
        parts[dataset.part] = (parts[dataset.part] ?? "") + text;
      }
      resolve(parts);
    });
  });
}

function hear({ data: { id, result, crash, step, share, ready: started } }) {
  if (crash && !ready) {
    byId("too-old").hidden = false;
    byId("too-old").append(crash);
    byId("app").hidden = true;
  }
  ready ||= started;
  const request = waiting.get(id);
  waiting.delete(id);
  if (crash) request?.reject(new Error(crash));
  else request?.resolve(result);
  showProgress(step, share);
}

async function launch(engine) {
  const { worker: code, ...parts } = await engine;
  showProgress(undefined, 0.05);
  const started = new Worker(`data:text/javascript,${encodeURIComponent(LOADER)}`, { type: "module" });
  started.onerror = (error) => hear({ data: { crash: error.message ?? "Worker" } });
  started.postMessage(await inflated(code));
  await new Promise((resolve) => started.addEventListener("message", resolve, { once: true }));
  started.onmessage = hear;
  started.postMessage({ parts });
  return started;
}

export function startEngine() {
  const engine = arrived();
  worker = launch(engine);
  showProgress(undefined, 0);
  // Python cannot be interrupted without shared memory, which a file on a disk is refused. So it is started afresh.
  byId("cancel").addEventListener("click", async () => {
    const old = worker;
    ready = false;
    worker = launch(engine);
    for (const { reject } of waiting.values()) reject(new Cancelled());
    waiting.clear();
    (await old).terminate();
  });
}

// A quiet request shows no progress.
function ask(task, fields, quiet = false) {
  const id = ++asked;
  const answer = new Promise((resolve, reject) => waiting.set(id, { resolve, reject, quiet }));
  if (ready) showProgress();
  worker.then((started) => started.postMessage({ id, task, fields }));
  return answer;
}

// A failure of ours is shown as a fault too, and a cancelled request as nothing.
export async function tried(task, fields, quiet) {
  try {
    return await ask(task, fields, quiet);
  } catch (error) {
    if (error instanceof Cancelled) return { fault: plain(t("cancelled")) };
    return { fault: plain(t("crashed", { reason: error.message.trim().split("\n").pop() })) };
  }
}
