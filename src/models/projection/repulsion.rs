//! The push of every point on every other, by Barnes–Hut. The points of a leaf share one walk
//! through the tree, and then sum its list of bodies four points at a time.

use wide::f32x4;

use super::Place;
use crate::math::larger;

const LEAF: usize = 16;

#[derive(Clone, Copy)]
struct Member {
    place: Place,
    point: u32,
}

/// A point, or a whole cell seen from afar.
struct Body {
    place: Place,
    mass: f32,
}

/// Cells are stored parents first, so a walk needs no stack.
struct Cell {
    low: Place,
    high: Place,
    centre: Place,
    members: std::ops::Range<usize>,
    /// The first cell that is not inside this one.
    next: usize,
}

pub(super) struct Repulsion {
    /// Σ_j (y_i − y_j) / (1 + |y_i − y_j|²)² for each point.
    pub(super) pushes: Vec<Place>,
    /// Σ_{i≠j} 1 / (1 + |y_i − y_j|²)
    pub(super) normaliser: f32,
}

/// A cell counts as one body when its diagonal is less than `coarseness` times its distance. Zero is exact.
pub(super) fn repulsion(places: &[Place], coarseness: f32) -> Repulsion {
    let mut members: Vec<_> = (0..).zip(places).map(|(point, &place)| Member { place, point }).collect();
    let mut cells = Vec::new();
    divide(&mut members, 0, &mut cells);

    let mut pushes = vec![[0.0; 2]; places.len()];
    // Each point meets itself among the bodies.
    let mut normaliser = -(places.len() as f64);
    let mut bodies = Vec::new();
    for leaf in cells.iter().filter(|cell| cell.is_leaf()) {
        gather(&cells, &members, leaf, coarseness, &mut bodies);
        for four in members[leaf.members.clone()].chunks(4) {
            let [push_x, push_y, nearness] = sum_over(&bodies, four);
            for (lane, member) in four.iter().enumerate() {
                pushes[member.point as usize] = [push_x[lane], push_y[lane]];
                normaliser += f64::from(nearness[lane]);
            }
        }
    }
    Repulsion { pushes, normaliser: (normaliser as f32).max(1e-9) }
}

impl Cell {
    fn is_leaf(&self) -> bool {
        self.members.len() <= LEAF
    }

    fn is_one_body_for(&self, leaf: &Self, coarseness: f32) -> bool {
        let gap = |axis: usize| {
            larger(larger(leaf.low[axis] - self.centre[axis], self.centre[axis] - leaf.high[axis]), 0.0)
        };
        let (width, height) = (self.high[0] - self.low[0], self.high[1] - self.low[1]);
        // The kernel is flat within a distance of about one, so a tiny cell is one body even from inside.
        width * width + height * height < coarseness * coarseness * (gap(0) * gap(0) + gap(1) * gap(1) + 0.1)
    }
}

/// Splits at the median, so that the depth is bounded even where points coincide.
fn divide(members: &mut [Member], first: usize, cells: &mut Vec<Cell>) {
    let (mut low, mut high) = ([f32::INFINITY; 2], [f32::NEG_INFINITY; 2]);
    for Member { place, .. } in members.iter() {
        for axis in 0..2 {
            low[axis] = if place[axis] < low[axis] { place[axis] } else { low[axis] };
            high[axis] = if place[axis] > high[axis] { place[axis] } else { high[axis] };
        }
    }
    let (at, count) = (cells.len(), members.len());
    cells.push(Cell { low, high, centre: [0.0; 2], members: first..first + count, next: 0 });
    if count > LEAF {
        let axis = usize::from(high[1] - low[1] > high[0] - low[0]);
        let middle = (count / 2).next_multiple_of(LEAF);
        members.select_nth_unstable_by_key(middle, |member| member.rank(axis));
        let (lower, upper) = members.split_at_mut(middle);
        divide(lower, first, cells);
        divide(upper, first + middle, cells);
    } else {
        // The order that selection leaves is unspecified, and it would decide the sums' last bits.
        members.sort_unstable_by_key(|member| member.point);
    }
    let sum = members.iter().fold([0.0; 2], |[x, y], member| [x + member.place[0], y + member.place[1]]);
    cells[at].centre = sum.map(|sum| sum / count as f32);
    cells[at].next = cells.len();
}

impl Member {
    /// An integer that rises with the coordinate and never ties.
    fn rank(&self, axis: usize) -> i64 {
        let bits = self.place[axis].to_bits().cast_signed();
        i64::from(if bits < 0 { bits ^ i32::MAX } else { bits }) << 32 | i64::from(self.point)
    }
}

fn gather(cells: &[Cell], members: &[Member], leaf: &Cell, coarseness: f32, bodies: &mut Vec<Body>) {
    bodies.clear();
    let mut at = 0;
    while let Some(cell) = cells.get(at) {
        if cell.is_one_body_for(leaf, coarseness) {
            bodies.push(Body { place: cell.centre, mass: cell.members.len() as f32 });
            at = cell.next;
            continue;
        }
        if cell.is_leaf() {
            bodies
                .extend(members[cell.members.clone()].iter().map(|one| Body { place: one.place, mass: 1.0 }));
        }
        at += 1;
    }
}

/// The push along x and y, and the summed kernel, for up to four points.
fn sum_over(bodies: &[Body], four: &[Member]) -> [[f32; 4]; 3] {
    let lanes =
        |axis: usize| f32x4::from_array(std::array::from_fn(|lane| four[lane % four.len()].place[axis]));
    let (x, y) = (lanes(0), lanes(1));
    let [mut push_x, mut push_y, mut nearness] = [f32x4::ZERO; 3];
    for body in bodies {
        let (dx, dy) = (x - f32x4::splat(body.place[0]), y - f32x4::splat(body.place[1]));
        let kernel = f32x4::ONE / (f32x4::ONE + dx * dx + dy * dy);
        let weighted = kernel * f32x4::splat(body.mass);
        let strength = weighted * kernel;
        nearness += weighted;
        push_x += strength * dx;
        push_y += strength * dy;
    }
    [push_x, push_y, nearness].map(f32x4::to_array)
}
