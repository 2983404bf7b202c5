// Paints a picture's shapes, which tutor/document/pictures/shapes.py describes, and gives its rows of RGBA.
const FONTS = '"Noto Sans", "Segoe UI", Arial, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif';

export function paint(shapes, width, height, zoom) {
  const pen = new OffscreenCanvas(width, height).getContext("2d");
  pen.fillStyle = "#ffffff";
  pen.fillRect(0, 0, width, height);
  pen.scale(zoom, zoom);
  for (const shape of JSON.parse(shapes)) (shape.tag === "text" ? write : draw)(pen, shape);
  return pen.getImageData(0, 0, width, height).data;
}

function write(pen, { x, y, text, colour, size, anchor, bold, italic }) {
  pen.font = `${italic ? "italic " : ""}${bold ? "bold " : ""}${size}px ${FONTS}`;
  pen.textAlign = anchor === "middle" ? "center" : anchor;
  pen.fillStyle = colour;
  pen.fillText(text, x, y);
}

function draw(pen, { x, y, width, height, radius, points, fill, stroke, thickness = 1, dashed }) {
  pen.beginPath();
  if (points) for (const point of points) pen.lineTo(...point);
  else pen.roundRect(x, y, width, height, radius);
  pen.setLineDash(dashed ? [5, 3] : []);
  Object.assign(pen, { fillStyle: fill, strokeStyle: stroke, lineWidth: thickness });
  if (fill) pen.fill();
  if (stroke) pen.stroke();
}
