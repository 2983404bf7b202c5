// The Check tab.
import { keep, state } from "./state.js";
import { t } from "./words.js";

let verdict;

// A verdict shows only beside the tree and the table that it is about.
export function check(form, { run, present, basis }) {
  const box = form.elements.tree;
  const about = () => JSON.stringify([basis(), state.tree, state.lang]);
  box.value = state.tree;
  box.oninput = () => {
    state.tree = box.value;
    keep();
    present({});
  };
  if (verdict?.about === about()) present(verdict.result);
  return () => {
    const asked = about();
    run("check", { tree: { name: t("check.name"), text: state.tree } }, (result) => {
      verdict = { about: asked, result };
    });
  };
}
