for (const box of document.querySelectorAll(".step-through")) {
  const slider = box.querySelector("input");
  const [back, next] = box.querySelectorAll("button");
  const show = () =>
    box.querySelectorAll(".frame").forEach((frame, at) => (frame.hidden = at !== slider.valueAsNumber));
  slider.oninput = show;
  back.onclick = () => (slider.stepDown(), show());
  next.onclick = () => (slider.stepUp(), show());
  addEventListener("pageshow", show); // after Back, the browser restores the slider just before this
  show();
}
