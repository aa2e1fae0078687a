// Not a module, so that it runs before the first paint and a dark page never flashes white.
{
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

  /** @param {{theme?: string, colours?: string}} chosen */
  const apply = ({ theme = "system", colours = "wood" }) => {
    const ofSystem = systemIsDark.matches ? "dark" : "light";
    document.documentElement.dataset.theme = theme === "system" ? ofSystem : theme;
    document.documentElement.dataset.colours = colours;
  };

  const applyStored = () => {
    try {
      apply(JSON.parse(localStorage.preferences));
    } catch {
      apply({});
    }
  };

  applyStored();
  systemIsDark.addEventListener("change", applyStored);
  addEventListener("preferences", (event) => apply(/** @type {CustomEvent} */ (event).detail));
}
