//! Maximum flows from one node after another to a growing set of sinks, by Dinic's algorithm.
//!
//! As in the algorithm of Hao and Orlin, a node that has had its turn becomes a sink and its flow stays. The next
//! node can then turn some of that flow round, and seldom has to look far.

const UNREACHED: u32 = u32::MAX;

/// A way from one node to another, and how much it lets through.
pub(super) struct Edge {
    pub(super) tail: usize,
    pub(super) head: usize,
    pub(super) capacity: i32,
}

/// An edge as seen from one of its ends.
#[derive(Clone, Copy, Default)]
struct Arc {
    head: u32,
    reverse: u32,
    residual: i32,
    /// Its residual and that of its reverse together.
    capacity: i32,
}

#[derive(Clone, Copy)]
struct Node {
    /// Its arcs, the edges that leave it first.
    start: u32,
    edges_end: u32,
    end: u32,
    /// The first arc that may still lead back to the source in this phase.
    cursor: u32,
}

pub(super) struct Flow {
    nodes: Vec<Node>,
    arcs: Vec<Arc>,
    is_sink: Vec<bool>,
    /// How far each node is from the source in the residual network.
    levels: Vec<u32>,
    reached: Vec<u32>,
    sinks_reached: Vec<u32>,
    path: Vec<u32>,
    pub(super) ticks: u64,
}

impl Flow {
    pub(super) fn new(node_count: usize, edges: &[Edge]) -> Self {
        let mut degrees = vec![(0, 0); node_count];
        for edge in edges {
            degrees[edge.tail].0 += 1;
            degrees[edge.head].1 += 1;
        }
        let mut nodes = Vec::with_capacity(node_count);
        let mut start = 0;
        for (leaving, entering) in degrees {
            nodes.push(Node { start, edges_end: start, end: start + leaving, cursor: start });
            start += leaving + entering;
        }
        let mut arcs = vec![Arc::default(); 2 * edges.len()];
        for &Edge { tail, head, capacity } in edges {
            let forward = nodes[tail].edges_end;
            let backward = nodes[head].end;
            nodes[tail].edges_end += 1;
            nodes[head].end += 1;
            arcs[forward as usize] =
                Arc { head: head as u32, reverse: backward, residual: capacity, capacity };
            arcs[backward as usize] = Arc { head: tail as u32, reverse: forward, residual: 0, capacity };
        }
        Self {
            nodes,
            arcs,
            is_sink: vec![false; node_count],
            levels: vec![UNREACHED; node_count],
            reached: Vec::new(),
            sinks_reached: Vec::new(),
            path: Vec::new(),
            ticks: (node_count + edges.len()) as u64,
        }
    }

    pub(super) fn make_sink(&mut self, node: usize) {
        self.is_sink[node] = true;
    }

    /// One phase: sends up to `most` from a node to the sinks, and returns how much.
    /// That is 0 only if no more can flow.
    pub(super) fn send(&mut self, source: usize, most: i32) -> i32 {
        self.find_levels(source as u32);
        let mut sent = 0;
        for at in 0..self.sinks_reached.len() {
            sent += self.draw(self.sinks_reached[at], most - sent);
        }
        sent
    }

    /// The source's side of a minimum cut, once no more can flow.
    pub(super) fn source_side(&self) -> impl Iterator<Item = usize> {
        self.reached.iter().map(|&node| node as usize)
    }

    /// Lets so much more through each edge of that cut, which brings the next one to light.
    pub(super) fn widen_cut(&mut self, amount: i32) {
        for &node in &self.reached {
            let Node { start, edges_end, .. } = self.nodes[node as usize];
            for at in start..edges_end {
                let arc = &mut self.arcs[at as usize];
                if self.levels[arc.head as usize] == UNREACHED {
                    debug_assert_eq!(arc.residual, 0, "a minimum cut is saturated");
                    arc.residual += amount;
                    arc.capacity += amount;
                    let reverse = arc.reverse as usize;
                    self.arcs[reverse].capacity += amount;
                }
            }
        }
    }

    fn find_levels(&mut self, source: u32) {
        let Self { nodes, arcs, is_sink, levels, reached, sinks_reached, .. } = self;
        for node in reached.drain(..) {
            levels[node as usize] = UNREACHED;
        }
        sinks_reached.clear();
        levels[source as usize] = 0;
        reached.push(source);
        let mut last_level = UNREACHED;
        let mut next = 0;
        while let Some(&at) = reached.get(next)
            && levels[at as usize] <= last_level
        {
            next += 1;
            let level = levels[at as usize];
            let node = &mut nodes[at as usize];
            node.cursor = node.start;
            if is_sink[at as usize] {
                // Going a little past the nearest sink saves many phases.
                last_level = last_level.min(level + level / 2 + 4);
                sinks_reached.push(at);
                continue;
            }
            for arc in &arcs[node.start as usize..node.end as usize] {
                if arc.residual > 0 && levels[arc.head as usize] == UNREACHED {
                    levels[arc.head as usize] = level + 1;
                    reached.push(arc.head);
                }
            }
        }
        self.ticks += 2 * next as u64;
    }

    /// Draws up to `most` to one sink. It goes from there back down the levels, and so meets few dead ends.
    fn draw(&mut self, sink: u32, most: i32) -> i32 {
        self.path.clear();
        let mut drawn = 0;
        while drawn < most {
            self.ticks += 1;
            let at = self.path.last().map_or(sink, |&arc| self.arcs[arc as usize].head) as usize;
            if self.levels[at] == 0 {
                drawn += self.augment(most - drawn);
            } else if let Some(arc) = self.way_back(at) {
                self.path.push(arc);
            } else {
                let Some(dead_end) = self.path.pop() else { break };
                let tail = self.arcs[self.arcs[dead_end as usize].reverse as usize].head;
                self.nodes[tail as usize].cursor += 1;
            }
        }
        drawn
    }

    fn way_back(&mut self, at: usize) -> Option<u32> {
        let node = &mut self.nodes[at];
        let below = self.levels[at] - 1;
        let leads_back = |arc: &Arc| arc.residual < arc.capacity && self.levels[arc.head as usize] == below;
        let left = &self.arcs[node.cursor as usize..node.end as usize];
        node.cursor += left.iter().position(leads_back).unwrap_or(left.len()) as u32;
        (node.cursor < node.end).then_some(node.cursor)
    }

    /// Sends what it can against the arcs of the path, and shortens that to before its first saturated one.
    fn augment(&mut self, most: i32) -> i32 {
        let room = |arc: Arc| arc.capacity - arc.residual;
        let amount = self.path.iter().map(|&at| room(self.arcs[at as usize])).fold(most, i32::min);
        for &at in &self.path {
            self.arcs[at as usize].residual += amount;
            let reverse = self.arcs[at as usize].reverse;
            self.arcs[reverse as usize].residual -= amount;
        }
        self.ticks += self.path.len() as u64 / 4;
        let first_saturated = self.path.iter().position(|&at| room(self.arcs[at as usize]) == 0);
        self.path.truncate(first_saturated.unwrap_or(0));
        amount
    }
}
