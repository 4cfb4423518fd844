// A page that stands alone holds every language. Keep that of the address, or else the phone's.
const sections = [...document.querySelectorAll("section")];
const spoken = navigator.languages.map((tag) => tag.slice(0, 2));
const wishes = [...location.pathname.split("/").reverse(), ...spoken, sections[0].lang];
const [chosen] = wishes.flatMap((code) => sections.filter(({ lang }) => lang === code));
for (const section of sections) if (section !== chosen) section.remove();
document.documentElement.lang = chosen.lang;
