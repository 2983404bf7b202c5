// The tabs, and the frame that shows a result.
import { check } from "./check.js";
import { countedRequest, isCounted, isPossible } from "./counted.js";
import { all, byId, download } from "./dom.js";
import { tried } from "./engine.js";
import { exam } from "./exam/tab.js";
import { filesOfExam, mark } from "./mark/tab.js";
import { plain, showMessages } from "./messages.js";
import { state } from "./state.js";
import { fileNotices, request, settled } from "./table.js";
import { showWords, t } from "./words.js";

// The forms above a result. Each is given its form, the view's `run`, `present` and `basis`, and any files to open. It
// returns what its submit button does.
const PANELS = { check, exam, mark };

let current = "table";
let asked = 0;
let shown = {};
let part = "html"; // of an exam: its papers, or its "keys"
const basis = () => JSON.stringify([state.text, state.example, state.options]);

// A frame that loads while it is in the page adds a step to the history, which Back would then have to undo.
function showResult(html, keepsPlace) {
  const frame = byId("result");
  const top = keepsPlace ? frame.contentWindow?.scrollY : 0;
  frame.hidden = byId("tools").hidden = !html;
  frame.remove();
  // A frame's own links would otherwise be taken from this page's address.
  frame.srcdoc = html?.replace("<head>", '<head><base href="about:srcdoc"/>') ?? "";
  if (top) frame.addEventListener("load", () => frame.contentWindow.scrollTo(0, top), { once: true });
  byId("output").append(frame);
}

function answer(task, more) {
  if (task.endsWith("exam")) return tried(task, more);
  if (isCounted() && !isPossible(task)) return { fault: plain(t("counted.needs_table")) };
  const fields = isCounted() ? { ...countedRequest(), ...more } : request(more);
  if (isCounted() ? fields.counted.text.trim() : state.text.trim()) return tried(task, fields);
  return { fault: plain(t(isCounted() ? "counted.empty" : "no_table")) };
}

// `remember` is given the page that the task makes, even if she has gone to another view meanwhile.
async function run(task, more, remember) {
  const saves = task.startsWith("save");
  if (!saves) present({});
  const mine = ++asked;
  await settled();
  const result = await answer(task, more);
  if (task === "solution" && !isCounted()) result.notices?.unshift(...fileNotices);
  if (result.html) await remember?.(result);
  if (result.file) download(result.file);
  if (mine === asked && saves) showMessages("outcome", result);
  else if (mine === asked) present(result);
  return result;
}

// It takes the place of any result that is still on its way. One that is `beside` her work leaves the page where it is.
function present(result, { beside } = {}) {
  asked += 1;
  shown = result;
  if (!beside) part = "html";
  showMessages("outcome", result);
  showResult(result[part], beside);
  for (const tool of all("[data-needs]")) tool.hidden = !result[tool.dataset.needs];
  if (!beside && (result.html || result.fault)) byId("outcome").scrollIntoView();
}

// Only the panel in view is in the page.
function showPanel(view, opened) {
  for (const form of all("main > form:not(#table)")) form.remove();
  if (!PANELS[view]) return;
  const template = document.querySelector(`[data-panel="${view}"]`);
  const form = template.content.firstElementChild.cloneNode(true);
  template.after(form);
  const submit = PANELS[view](form, { run, present, basis }, opened);
  form.onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  showWords();
}

export function showView(view = current, opened = undefined) {
  if (view !== history.state?.view) history.pushState({ view }, "");
  current = view;
  present({});
  const main = document.querySelector("main");
  Object.assign(main, { scrollTop: 0, className: view });
  for (const tab of all("nav [data-view]")) tab.setAttribute("aria-current", tab.dataset.view === view);
  showPanel(view, opened);
  for (const own of all("[data-in]")) own.hidden = own.dataset.in !== view;
  if (!document.activeElement.checkVisibility()) document.querySelector('nav [aria-current="true"]').focus();
  if (view !== "table" && !PANELS[view]) run(view);
}

export function startViews() {
  const onClick = (selector, act) => {
    for (const button of all(selector)) button.addEventListener("click", () => act(button.dataset));
  };
  onClick("[data-view]", ({ view }) => showView(view));
  onClick("[data-save]", ({ save }) => run("save", { format: save }));
  onClick("[data-exam]", ({ exam: format }) => run("save_exam", { ...shown.from, questions: shown.questions, format }));
  onClick("[data-show]", ({ show }) => {
    part = show;
    showResult(shown[part]);
  });
  onClick("#folder", () => download(shown.folder));
  onClick("#mark-exam", () => showView("mark", filesOfExam(shown)));
  onClick("#print", () => byId("result").contentWindow.print());
  byId("table").addEventListener("submit", (event) => {
    event.preventDefault();
    showView("solution");
  });
  addEventListener("popstate", () => history.state?.view !== current && showView(history.state?.view));
  addEventListener("cleared", () => showView());
  history.replaceState({ view: history.state?.view ?? current }, "");
  showView(history.state.view);
}
