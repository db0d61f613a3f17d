// Draws the playground. Every kind, cluster, neighbourhood and k-distance is looked up in what
// refdbscan stored in the page (see _ext/_playground_states.py). Nothing is decided here.
// The controls hold all the state, so whatever the browser restores after Back is what is drawn.
(() => {
  const box = document.querySelector(".playground");
  const part = (selector) => box.querySelector(selector);
  const stored = JSON.parse(part("script").textContent);
  const [step, minPts, row] = ["step", "minPts", "row"].map((name) => part(`[name=${name}]`));
  const picture = part(".picture");

  const COLOURS = 6; // as many as playground.css defines
  const MOST_TAGS = 12; // more cluster numbers than this would hide the points

  const dataSet = () => stored.sets[part("[name=data]:checked").value];
  const chosenRow = () => (row.value !== "" && row.validity.valid ? row.valueAsNumber : null);
  const rowsInOrder = (values) => [...values.keys()].sort((p, q) => values[p] - values[q]);

  /** What the controls ask for, with all that is stored about it. */
  function lookUp() {
    const data = dataSet();
    row.max = data.points.length - 1;
    const state = data.states[step.value][minPts.value];
    const roles = [...state.roles].map((letter) => {
      const [kind, homes] = data.roles[letter.codePointAt(0) - stored.firstLetter];
      return { kind, homes };
    });
    const chosen = chosenRow();
    const neighbours =
      chosen === null ? [] : data.neighbours[chosen].slice(0, data.sizes[chosen][step.value]);
    return {
      ...state,
      roles,
      chosen,
      neighbours,
      points: data.points,
      eps: data.radii[step.value],
      largestEps: data.radii.at(-1),
      heights: data.curves[minPts.value],
    };
  }

  /** Where each point goes in the picture. Both axes have one scale, so a circle stays round. */
  function fit(points) {
    const { width, height } = picture.viewBox.baseVal;
    const margin = 30;
    const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
    const span = (values) => Math.max(...values) - Math.min(...values);
    const middle = (values) => (Math.max(...values) + Math.min(...values)) / 2;
    const scale = Math.min((width - 2 * margin) / span(xs), (height - 2 * margin) / span(ys));
    const [middleX, middleY] = [middle(xs), middle(ys)];
    const places = points.map(([x, y]) => [
      width / 2 + scale * (x - middleX),
      height / 2 - scale * (y - middleY),
    ]);
    return { places, scale };
  }

  function drawPoints({ points, roles, tops, chosen, neighbours, eps }) {
    const { places, scale } = fit(points);
    const size = Math.min(6.5, 55 / Math.sqrt(points.length));
    const colour = (cluster) => (cluster === undefined ? "" : `colour-${cluster % COLOURS}`);
    const circle = (p, radius, attributes) =>
      `<circle cx="${places[p][0]}" cy="${places[p][1]}" r="${radius}" ${attributes}/>`;

    const marks = roles.map(({ kind, homes }, p) => {
      const faint = chosen === null || neighbours.includes(p) ? "" : "faint";
      return `<path class="mark ${kind} ${colour(homes[0])} ${faint}" d="${stored.shapes[kind]}"
                    transform="translate(${places[p]}) scale(${size})"/>`;
    });
    const tags = (tops.length > MOST_TAGS ? [] : tops).map((p, cluster) => {
      const [x, y] = places[p];
      return `<text class="tag ${colour(cluster)}" x="${x}" y="${y - size - 6}">C${cluster}</text>`;
    });
    const under = chosen === null ? "" : circle(chosen, eps * scale, 'class="ball"');
    const over = chosen === null ? "" : circle(chosen, 2.1 * size, 'class="chosen"');
    // Wide targets catch a finger that lands near a point. Narrow ones lie on top of them, so
    // that a click on a point is not caught by its neighbour.
    const targets = [22, 2 * size, 0.7 * size].flatMap((radius) =>
      places.map((_, p) => circle(p, radius, `data-row="${p}"`)),
    );
    picture.innerHTML = [under, ...marks, ...tags, over, ...targets].join("");
  }

  function drawCurve({ heights, eps, largestEps, cores, chosen }) {
    const [left, right, top, bottom] = [44, 290, 30, 200];
    const order = rowsInOrder(heights);
    const highest = Math.max(largestEps, ...heights);
    const x = (rank) => left + ((right - left) * (rank + 0.5)) / order.length;
    const y = (height) => bottom - ((bottom - top) * height) / highest;
    const dot = (p, radius, name) =>
      `<circle class="${name}" cx="${x(order.indexOf(p))}" cy="${y(heights[p])}" r="${radius}"/>`;
    part(".curve").innerHTML = `
      <rect x="${left}" y="${top}" width="${x(cores - 0.5) - left}" height="${bottom - top}"/>
      <path class="axes" d="M${left} ${top}V${bottom}H${right}"/>
      <path class="eps-line" d="M${left} ${y(eps)}H${right}"/>
      ${order.map((p) => dot(p, 1.8, "dot")).join("")}
      ${chosen === null ? "" : dot(chosen, 6, "chosen")}
      <text x="${left}" y="${top - 12}">k-distance, for k = ${minPts.value - 1}</text>
      <text x="${left + 5}" y="${y(eps) + (y(eps) < top + 16 ? 16 : -6)}">eps</text>
      <text x="${left - 5}" y="${y(eps) + 5}" text-anchor="end">${eps}</text>
      <text x="${left}" y="${bottom + 20}">the points, lowest k-distance first</text>`;
  }

  function reason({ points, roles, reachedFrom, chosen, neighbours }) {
    if (!row.validity.valid) {
      return `There is no such row. The rows are numbered from 0 to ${points.length - 1}.`;
    }
    if (chosen === null) return "Choose a point to see its neighbourhood, and why it is what it is.";
    const { kind, homes } = roles[chosen];
    const cores = (reachedFrom[chosen] ?? []).map((q, at) => `row ${q} in cluster ${homes[at]}`);
    const blanks = {
      row: chosen,
      size: neighbours.length === 1 ? "1 point" : `${neighbours.length} points`,
      minPts: minPts.value,
      label: homes[0],
      cores: new Intl.ListFormat("en-GB").format(cores),
    };
    return stored.reasons[kind].replace(/{(\w+)}/g, (_, name) => blanks[name]);
  }

  function place({ heights, cores, chosen }) {
    const all = `On or under the eps line: ${cores} of ${heights.length} points, the core ones.`;
    if (chosen === null) return all;
    return `${all} The ring marks row ${chosen}, whose k-distance is ${heights[chosen]}.`;
  }

  function draw() {
    const view = lookUp();
    step.setAttribute("aria-valuetext", view.eps);
    part(".eps").textContent = view.eps;
    part(".min-pts").textContent = minPts.value;
    part(".counts").textContent = view.counts;
    part(".reason").textContent = reason(view);
    part(".place").textContent = place(view);
    drawPoints(view);
    drawCurve(view);
  }

  function choose(p) {
    row.value = p ?? "";
    draw();
  }

  /** The next row along an axis. It goes round at the ends, so that it reaches every point. */
  function nextAlong(axis, direction) {
    const order = rowsInOrder(dataSet().points.map((point) => point[axis]));
    if (direction < 0) order.reverse();
    return order[(order.indexOf(chosenRow()) + 1) % order.length];
  }

  const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowDown: [1, -1], ArrowUp: [1, 1] };
  picture.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return; // these are the browser's own
    if (event.key === "Escape") choose(null);
    if (event.key in ARROWS) {
      event.preventDefault();
      choose(nextAlong(...ARROWS[event.key]));
    }
  });
  picture.addEventListener("click", (event) => choose(event.target.dataset.row));
  box.addEventListener("input", (event) => {
    if (event.target.name === "data") {
      step.value = dataSet().start.step;
      minPts.value = dataSet().start.minPts;
      row.value = "";
    }
    draw();
  });
  addEventListener("pageshow", draw); // by then the browser has restored the controls
  draw();
})();
