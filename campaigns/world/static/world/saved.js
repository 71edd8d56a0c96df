// The page that follows a save throws away the editor's draft.
import { draftCalled } from "./drafts.js";

for (const mark of document.querySelectorAll("[data-saved-draft]"))
  draftCalled(mark.getAttribute("data-saved-draft") ?? "").set(null);
