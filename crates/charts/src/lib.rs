//! SVG charts and board diagrams for Halma Lab.
