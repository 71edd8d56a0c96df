// The service worker. It only shows pushes, and stands between no page and the server.

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("push", (event) => {
  const { title, body, url, tag } = event.data.json();
  const icon = new URL("../campaigns/img/logo.svg", self.location).href;
  event.waitUntil(self.registration.showNotification(title, { body, tag, icon, renotify: true, data: { url } }));
});

async function show(url) {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = tabs.find((tab) => tab.url === url);
  return open ? open.focus() : self.clients.openWindow(url);
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data.url));
});
