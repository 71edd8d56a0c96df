// Makes modules of the sources that the page's packs have brought, and runs the page's own.
// The import map leads every address of a module to its one copy, whoever imports it.
{
  const { nonce, dataset } = /** @type {HTMLScriptElement} */ (document.currentScript);
  const { plain, versioned, run, later } = /** @type {Record<string, string>} */ (dataset);
  const imports = { "~/": versioned, [plain]: versioned, [versioned]: versioned };
  for (const [name, source] of Object.entries(/** @type {any} */ (self).packedModules ?? {})) {
    const own = new URL(versioned + name, location.href);
    const named = `import.meta.url = ${JSON.stringify(own)};${source}\n//# sourceURL=${own}`;
    const address = URL.createObjectURL(new Blob([named], { type: "text/javascript" }));
    for (const start of ["~/", plain, versioned]) imports[start + name] = address;
  }
  const map = { type: "importmap", nonce, textContent: JSON.stringify({ imports }) };
  document.head.append(Object.assign(document.createElement("script"), map));
  for (const name of run.split(" ")) import(`~/${name}`);
  // Whoever imports it later is told of any failure.
  if (later) import(`~/${later}`).catch(() => {});
}
