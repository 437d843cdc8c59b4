// What the pages use and Safari 15.0 lacks. This is no module, so that it runs before them, and in
// browsers that are too old to read them. For dialogs, see dialog.js.

{
  const supply = (owner, name, value) => {
    if (!owner[name])
      Object.defineProperty(owner, name, { value, writable: true, configurable: true });
  };
  supply(Object, "hasOwn", (object, key) => Boolean(Object.getOwnPropertyDescriptor(object, key)));
  supply(Array.prototype, "at", function (index) {
    return this[index < 0 ? this.length + index : index];
  });
  supply(Array.prototype, "findLast", function (fits) {
    return this.filter(fits).pop();
  });
  supply(window, "structuredClone", (plain) => JSON.parse(JSON.stringify(plain)));

  addEventListener("error", (event) => {
    const app = document.getElementById("app");
    if (!(event.error instanceof SyntaxError && document.querySelector("#app > noscript"))) return;
    app.className = "lost";
    app.textContent =
      "This browser is too old for Facedown. An iPad or an iPhone needs version 15 of its " +
      "system, or a later one: see Settings, General, Software Update.";
  });
}
