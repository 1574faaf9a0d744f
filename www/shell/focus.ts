/** When the control that has the keyboard is taken off the page, the nearest thing around it that is left gets it. */

/** The focused element and its ancestors, innermost first. */
let path: EventTarget[] = [];

function restore(): void {
  const [focused] = path;
  if (!(focused instanceof Element) || focused.isConnected || document.activeElement !== document.body)
    return;
  const around = path.find((one) => one instanceof HTMLElement && one.isConnected) as HTMLElement | undefined;
  path = [];
  if (!around || around === document.body) return;
  const heir = around.querySelector<HTMLElement>(":scope > [data-takes-focus]") ?? around;
  if (heir.tabIndex < 0) heir.tabIndex = -1;
  heir.focus({ preventScroll: true });
}

export function keepFocus(): void {
  addEventListener("focusin", (event) => {
    path = event.composedPath();
  });
  new MutationObserver(restore).observe(document.body, { childList: true, subtree: true });
}
