// Pointers into each address space, constants, aliases and overrides.
alias Row = array<vec2i, 3>;
struct Cell { row: Row, flag: bool }
const kRow = Row(vec2(1, 2), vec2(3, 4), vec2(0x7f));
override count = 4u;
@id(7) override gain: f32 = 0.5;
var<private> cells: array<Cell, 2> = array(Cell(kRow, true), Cell());
var<workgroup> tile: array<vec2i, count>;
@group(0) @binding(0) var<storage, read_write> results: array<vec2i>;

fn swap(a: ptr<function, vec2i>, b: ptr<private, vec2i>) {
  let old = *a;
  *a = *b;
  *b = old;
}

fn post(to: ptr<storage, vec2i, read_write>, source: ptr<workgroup, vec2i>) -> Row {
  *to = source.yx;
  return kRow;
}

@compute @workgroup_size(count) fn main(@builtin(local_invocation_index) me: u32) {
  var row = kRow;
  let cell = &cells[me];
  swap(&row[me], &cell.row[1]);
  tile[me] = select(row[0], kRow[me], cell.flag);
  results[0].x = post(&results[me], &tile[me])[me].y * i32(gain);
}
