// Stands between a page and its real socket, and loses the frames whose types are in `wire.losing`.
// A patch counts as an update.
window.wire = { losing: [], lost: [], sockets: [], cut: false };

window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    wire.sockets.push(this);
    this.addEventListener("message", (event) => this.loses(event.data) && event.stopImmediatePropagation());
    if (wire.cut) this.close();
  }

  loses(data) {
    const type = JSON.parse(data).type.replace("patch", "update");
    return wire.losing.includes(type) && wire.lost.push(type) > 0;
  }

  send(data) {
    if (!this.loses(data)) super.send(data);
  }
};
