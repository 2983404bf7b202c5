import { showCounted, startCounted } from "./counted.js";
import { byId } from "./dom.js";
import { startEngine } from "./engine.js";
import { startPrinting } from "./printing.js";
import { state } from "./state.js";
import { changed, choose, pointAt, showCaptions, startTable } from "./table.js";
import { showView, startViews } from "./views.js";
import { nextLanguage, showWords } from "./words.js";

// The page opens saying that the browser is too old, which stays if it cannot even run this.
if (["WebAssembly", "Worker", "DecompressionStream", "MathMLElement"].every((name) => name in window)) {
  byId("too-old").hidden = true;
  byId("app").hidden = false;
  showWords();
  startEngine();
  startTable();
  startCounted();
  startViews();
  startPrinting();
  byId("language").addEventListener("click", () => {
    state.lang = nextLanguage();
    showWords();
    showCaptions();
    showCounted();
    changed();
    showView();
  });
  addEventListener("open", ({ detail }) => showView(detail.view, detail.files));
  addEventListener("choose", ({ detail }) => {
    showView("table");
    choose(detail);
  });
  addEventListener("point", ({ detail }) => {
    showView("table");
    pointAt(detail);
  });
}
