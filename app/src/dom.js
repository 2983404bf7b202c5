export const byId = (id) => document.getElementById(id);
export const all = (selector) => [...document.querySelectorAll(selector)];
export const data = JSON.parse(byId("data").textContent);

// Children that are strings become text, never markup.
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function download({ name, data: bytes }) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const button = (text, onclick, properties = {}) =>
  element("button", { type: "button", onclick, ...properties }, text);

export const announce = (name, detail) => dispatchEvent(new CustomEvent(name, { detail }));

// The files of an input, which is emptied so that the same ones can be opened again.
export async function filesOf(input) {
  const read = async (file) => ({ name: file.name, data: new Uint8Array(await file.arrayBuffer()) });
  const files = await Promise.all([...input.files].map(read));
  input.value = "";
  return files;
}

// Calls that come while `act` is at work make it run once more, so that quick typing builds up no queue.
export function inTurn(act) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await act();
      }
    } finally {
      running = false;
    }
  };
}
