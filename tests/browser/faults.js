// What axe-core finds serious or critical, and whatever overflows sideways.
async () => {
  await Promise.all(
    document.getAnimations().map((animation) => animation.finished.catch(() => {})),
  );
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  const boxes = [document.documentElement, ...document.querySelectorAll("dialog[open]")];
  const overflows = boxes.filter((box) => box.scrollWidth > box.clientWidth);
  return [
    ...serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    ...overflows.map((box) => `${box.tagName} overflows`),
  ];
};
