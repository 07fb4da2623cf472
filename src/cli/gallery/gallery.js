/* The gallery: a stage for each card, in one viewer. */

/**
 * @param {HTMLElement} parent
 * @returns {Piece[]}
 */
function piecesIn(parent) {
  return findAll("img", HTMLImageElement, parent).map((image) => ({ image, rect: rectOf(image) }));
}

/**
 * @param {HTMLElement} card
 * @param {Piece[][]} originals
 */
function startCard(card, originals) {
  const stage = new Stage(find(".stage", HTMLElement, card));
  stage.isInSight = false;
  stage.original = originals[Number(card.dataset.original)];
  stage.show(new Sheet(JSON.parse(card.dataset.sheet ?? "")), piecesIn(stage.element));
  offerCopy(find("code", HTMLElement, card), find(".copy", HTMLButtonElement, card));
  return stage;
}

function startGallery() {
  const main = find("main", HTMLElement);
  const cards = findAll(".card", HTMLElement);
  const originals = findAll(".original", HTMLElement).map(piecesIn);
  const stages = cards.map((card) => startCard(card, originals));
  const viewer = new Viewer(main);
  const player = new Player(stages, () => {
    const size = largest(stages.map((stage) => stage.size));
    setVariables(main, { shape: clamp(size.width / size.height, 0.75, 2) });
    viewer.resize(size);
  });

  const stageOf = new Map(cards.map((card, i) => [/** @type {Element} */ (card), stages[i]]));
  const sight = new IntersectionObserver((changes) => {
    for (const { target, isIntersecting } of changes) Object.assign(stageOf.get(target) ?? {}, { isInSight: isIntersecting });
    player.draw();
  });
  for (const card of cards) sight.observe(card);
  /* A browser leaves a control where it is if any of it shows. */
  main.addEventListener("focusin", ({ target }) => {
    if (target instanceof Element && target.matches(":focus-visible")) target.scrollIntoView({ block: "nearest", inline: "nearest" });
  });

  offerChoice("size", "s");
  player.offerHold();
  player.update();
  const detail = stages[0].pieces[1];
  if (detail) viewer.centreOn(detail.rect);
}

startGallery();
