// The views that show a result in the frame.
import { all, byId, download } from "./dom.js";
import { plain, showMessages } from "./messages.js";
import { PANELS } from "./panels.js";
import { state } from "./state.js";
import { request, settled, tried } from "./table.js";
import { showWords, t } from "./words.js";

let current = "table";
let asked = 0;
let shown = {};
const basis = () => JSON.stringify([state.text, state.example, state.options]);

function showResult(html) {
  byId("result").hidden = byId("tools").hidden = !html;
  // A frame's own links would otherwise be taken from this page's address.
  byId("result").srcdoc = html?.replace("<head>", '<head><base href="about:srcdoc"/>') ?? "";
}

// `remember` is given the page that the task makes, even if she has gone to another view meanwhile.
async function run(task, more, remember) {
  if (task === "save") showMessages("outcome", {});
  else present({});
  const mine = ++asked;
  await settled();
  const result = state.text.trim() ? await tried(task, request(more)) : { fault: plain(t("no_table")) };
  if (result.html) await remember?.(result);
  if (mine !== asked) return;
  if (result.file) download(result.file);
  if (task === "save") showMessages("outcome", result);
  else present(result);
}

// It takes the place of any result that is still on its way.
function present(result) {
  asked += 1;
  shown = result;
  showMessages("outcome", result);
  showResult(result.html);
  if (result.html || result.fault) byId("outcome").scrollIntoView();
}

// Only the panel in view is in the page.
function showPanel(view) {
  for (const form of all("main > form:not(#table)")) form.remove();
  if (!PANELS[view]) return;
  const template = document.querySelector(`[data-panel="${view}"]`);
  const form = template.content.firstElementChild.cloneNode(true);
  template.after(form);
  const submit = PANELS[view](form, { run, present, basis });
  form.onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  showWords();
}

export function showView(view = current) {
  current = view;
  present({});
  document.querySelector("main").scrollTop = 0;
  for (const tab of all("nav [data-view]")) tab.setAttribute("aria-current", tab.dataset.view === view);
  showPanel(view);
  for (const part of all("[data-in]")) part.hidden = part.dataset.in !== view;
  if (!document.activeElement.checkVisibility()) document.querySelector('nav [aria-current="true"]').focus();
  if (view !== "table" && !PANELS[view]) run(view);
}

export function startViews() {
  for (const button of all("[data-view]")) button.addEventListener("click", () => showView(button.dataset.view));
  for (const button of all("[data-save]")) {
    button.addEventListener("click", () => run("save", { format: button.dataset.save }));
  }
  byId("table").addEventListener("submit", (event) => {
    event.preventDefault();
    showView("solution");
  });
  byId("papers").addEventListener("click", () => showResult(shown.html));
  byId("keys").addEventListener("click", () => showResult(shown.keys));
  byId("folder").addEventListener("click", () => download(shown.folder));
  byId("print").addEventListener("click", () => byId("result").contentWindow.print());
  showView();
}
