// Marks the section that is being read in the essay's contents.

const links = [...document.querySelectorAll<HTMLAnchorElement>(".essay > nav a")];

function markSection(): void {
  const hasBegun = ({ hash }: HTMLAnchorElement) =>
    document.querySelector(hash)!.getBoundingClientRect().top < innerHeight / 3;
  const current = links.findLast(hasBegun);
  for (const link of links) link.ariaCurrent = link === current ? "location" : null;
}

addEventListener("scroll", markSection, { passive: true });
markSection();

export {};
