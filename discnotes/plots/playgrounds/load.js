/* exported load */

/**
 * Run modules that came as text. A page opened from disk may not import files, so each module
 * gets an address in memory, and its imports are pointed at the others'.
 * @param {Record<string, string>} sources
 */
function load(sources) {
  /** @type {Record<string, string>} */
  const addresses = {};

  /** @param {string} name @returns {string} */
  function address(name) {
    if (!(name in addresses)) {
      const imports = /from "\.\/([\w-]+\.js)";/g; // the semicolon rules out imports of types
      const text = sources[name].replace(imports, (_, other) => `from "${address(other)}";`);
      addresses[name] = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
    }
    return addresses[name];
  }

  if (!customElements.get("discnotes-playground")) import(address("main.js"));
}
