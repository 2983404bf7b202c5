// The tables beside the main one, such as validation rows. Each is typed in its box, or opened into it from a file.
import { all, filesOf } from "./dom.js";
import { tried } from "./engine.js";
import { state } from "./state.js";
import { t } from "./words.js";

export const boxes = () => all("#table textarea[name]");

// `header` gives the line that starts an option's table, and `set` takes its new value or a fault.
export function startBoxes({ header, set, refuse }) {
  for (const box of boxes()) {
    const [input, sheets] = ["input", "select"].map((tag) => box.closest(".box").querySelector(tag));
    let file;

    async function open(sheet = "") {
      const result = await tried("open_file", { lang: state.lang, file: { ...file, sheet } });
      if (result.fault) return refuse(result);
      sheets.replaceChildren(...(result.sheets ?? []).map((name) => new Option(name, name)));
      sheets.value = result.sheet;
      sheets.hidden = sheets.length < 2;
      box.value = result.text;
      set(box.name, { name: file.name, text: result.text });
    }

    // The names of the columns are typed for her, and alone they are no table.
    const isEmpty = () => ["", header(box.name)].includes(box.value.trim());
    box.addEventListener("focus", () => {
      if (box.value || !header(box.name)) return;
      box.value = `${header(box.name)}\n`;
      const toEnd = () => isEmpty() && box.setSelectionRange(box.value.length, box.value.length);
      toEnd();
      setTimeout(toEnd); // a click places the caret after this
    });
    box.addEventListener("blur", () => {
      if (isEmpty()) box.value = "";
    });
    box.addEventListener("paste", ({ clipboardData }) => {
      const [first] = header(box.name).split(/[\t,]/);
      if (isEmpty() && clipboardData.getData("text").split("\n")[0].includes(first)) box.select();
    });
    box.addEventListener("input", () => {
      const name = state.options[box.name]?.name ?? t(`control.${box.name}`);
      set(box.name, isEmpty() ? "" : { name, text: box.value });
    });
    input.addEventListener("change", async () => {
      [file] = await filesOf(input);
      if (file) open();
    });
    sheets.addEventListener("change", () => open(sheets.value));
  }
}
