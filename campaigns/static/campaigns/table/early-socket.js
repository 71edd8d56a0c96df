// Opens the table's socket while the page's modules are still loading. link.js takes it over.
// It is not deferred, because a deferred script also waits for the style sheets.
{
  const { address } = /** @type {HTMLScriptElement} */ (document.currentScript).dataset;
  const socket = new WebSocket(location.origin.replace(/^http/, "ws") + address);
  /** @type {MessageEvent[]} */
  const heard = [];
  socket.onmessage = (message) => heard.push(message);
  Object.assign(self, { earlySocket: { socket, address, heard } });
}
