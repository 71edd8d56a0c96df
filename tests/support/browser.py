"""Chromium, with a page for each person that keeps a list of whatever went wrong in it."""

import os
import re
from contextlib import ExitStack
from pathlib import Path

from tests.support.processes import program

DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 360, "height": 740}
PATIENCE_MS = 60_000
FEATURES_OFF = [
    # Even headless, each window would load the address bar's own pages, at about the cost of one of ours.
    "PreloadTopChromeWebUI",
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
    # Chromium reads only the last such list, so these repeat what Playwright turns off.
    "AimEnabled",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    "SuppressFullscreenFromUnfocusedView",
    "ThirdPartyStoragePartitioning",
]
FLAGS = [
    "--audio-buffer-size=8192",
    "--disable-background-networking",
    "--disable-component-update",
    f"--disable-features={','.join(FEATURES_OFF)}",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    # Fewer processes, and no optimizing of scripts that run only for seconds, save an eighth of its time.
    "--disable-software-rasterizer",
    "--in-process-gpu",
    "--js-flags=--no-opt --no-maglev",
    # As above, the last two repeat Playwright's own list.
    "--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface,SkipListAccountsWithoutGaiaCookies",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) =>
    console.error(`CSP: ${event.violatedDirective} blocked ${event.blockedURI} in ${event.sourceFile}`))"""
# Chromium logs every 4xx, though a refused command or form is the product at work.
REFUSAL = re.compile(r"status of 4\d\d .* at (?!.*/static/)")
OFFLINE = r"net::ERR_|WebSocket connection to"


def launch(playwright):
    path = os.environ.get("WICKED_TEST_CHROMIUM") or program("chromium", "chromium-browser", "google-chrome")
    return playwright.chromium.launch(executable_path=path, args=FLAGS, timeout=3 * PATIENCE_MS)


class SharedBrowser:
    """One Chromium, for browser tests that follow each other."""

    def __init__(self):
        self.browser, self.ends = None, ExitStack()

    def open(self):
        from playwright.sync_api import expect, sync_playwright

        if self.browser is None:
            expect.set_options(timeout=PATIENCE_MS)
            # Django mistakes Playwright's loop for async code.
            os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
            playwright = self.ends.enter_context(sync_playwright())
            self.browser = self.ends.enter_context(launch(playwright))
        return self.browser

    def close(self):
        self.browser = None
        self.ends.close()


shared = SharedBrowser()


def _shrink_window(page):
    """The page keeps its viewport and is painted whole. Only the window that nobody sees gets smaller."""
    devtools = page.context.new_cdp_session(page)
    window = devtools.send("Browser.getWindowForTarget")["windowId"]
    devtools.send("Browser.setWindowBounds", {"windowId": window, "bounds": {"width": 100, "height": 100}})
    devtools.detach()


class Pages:
    """Call it for a new browser's page, logged in as an `Account`, or logged out given a `Server`."""

    def __init__(self, browser):
        self.browser = browser
        self.contexts, self.errors, self.allowed = [], [], []

    def __call__(self, who, path=None, *, phone=False, **options):
        options = {"viewport": PHONE if phone else DESKTOP, "has_touch": phone} | options
        context = self.browser.new_context(base_url=who.url, **options)
        self.contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(REPORT_VIOLATIONS)
        context.on("console", self._hear)
        context.on("weberror", lambda event: self.errors.append(f"{event.error.stack or event.error}"))
        if hasattr(who, "cookies"):
            context.add_cookies([{"name": k, "value": v, "url": who.url} for k, v in who.cookies().items()])
        page = context.new_page()
        _shrink_window(page)
        if path:
            page.goto(path)
        return page

    def allow(self, pattern):
        """For a test that causes errors on purpose, as `OFFLINE` does for one that cuts the link."""
        self.allowed.append(pattern)

    def _hear(self, message):
        said = f"{message.text} at {message.location['url']}"
        if message.type == "error" and not REFUSAL.search(said):
            self.errors.append(said)

    def close(self):
        errors = [each for each in self.errors if not any(re.search(ok, each) for ok in self.allowed)]
        for context in self.contexts:
            context.close()
        assert not errors, "The browser reported:\n" + "\n".join(errors)


def screenshot(page, name, full_page=True):
    """Saves NAME-desktop.png and NAME-phone.png in the folder WICKED_TEST_SHOTS, if that is set."""
    if folder := os.environ.get("WICKED_TEST_SHOTS"):
        before = page.viewport_size
        for label, size in (("desktop", DESKTOP), ("phone", PHONE)):
            page.set_viewport_size(size)
            path = Path(folder) / f"{name}-{label}.png"
            # Hiding the caret would inject a style, which the site's policy forbids.
            page.screenshot(path=path, full_page=full_page, caret="initial")
        page.set_viewport_size(before)


def assert_accessible(page, only=None):
    """No serious or critical finding by axe, under all of its rules or `only` these."""
    from axe_playwright_python.sync_playwright import Axe

    # Halfway through a fade or a change of scheme, a colour is neither one nor the other.
    page.evaluate(
        """() => document.getAnimations()
            .filter((each) => each.effect.getComputedTiming().endTime < Infinity)
            .forEach((each) => each.finish())"""
    )
    # Preloading copies each @import into an inline style, which the site's policy forbids.
    options = {"preload": False, "resultTypes": ["violations"]} | ({"runOnly": only} if only else {})
    found = [
        f"{each['id']}: {node['html'][:200]}\n{node['failureSummary']}"
        for each in Axe().run(page, options=options).response["violations"]
        if each["impact"] in ("serious", "critical")
        for node in each["nodes"]
    ]
    assert not found, f"axe, on {page.url}:\n" + "\n".join(found)


def assert_fits_a_phone(page):
    before = page.viewport_size
    page.set_viewport_size(PHONE)
    page.evaluate("() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    width = page.evaluate("() => document.documentElement.scrollWidth")
    page.set_viewport_size(before)
    assert width <= PHONE["width"], f"{page.url} is {width} px wide on a phone"


def looks_right(page, name):
    """The picture comes first, so that there is one of a page that fails."""
    screenshot(page, name)
    assert_accessible(page)
    assert_fits_a_phone(page)
