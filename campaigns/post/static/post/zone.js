// Offers the browser's time zone wherever a form asks for one.

const here = Intl.DateTimeFormat().resolvedOptions().timeZone;

for (const hidden of document.querySelectorAll("input[data-zone]")) hidden.value = here;

for (const select of document.querySelectorAll("select[data-zone]")) {
  const option = [...select.options].find((each) => each.value === here);
  if (!option) continue;
  if (!select.value) select.value = here;
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    className: "quiet small",
    textContent: `Use this device’s: ${option.text}`,
    hidden: select.value === here,
  });
  select.addEventListener("change", () => (button.hidden = select.value === here));
  button.addEventListener("click", () => {
    select.value = here;
    button.hidden = true;
    select.focus();
  });
  select.after(button);
}
