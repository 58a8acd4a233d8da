"""The playground: a live figure that needs no kernel and no network.

figure.py        `plots.playground`, and how its result is displayed
scenes.py        a model or a table, as the data that the scripts read
examples.py      the book's examples, as scenes
formulas.py      the chapters' formulas
translation.py   those formulas, printed as JavaScript
page.py          the scripts, the styles and a scene, as one piece of HTML
scripts/         the drawing and the handling; start from `main.js`
load.js          runs those scripts from inside the page
styles/          the look
"""
