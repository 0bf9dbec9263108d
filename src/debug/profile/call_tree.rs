//! The chains of GO SUBs that a run has been through.

use rustc_hash::FxHashMap;

/// Below this depth a subroutine that is already in the chain is not added again, so that GO SUBs
/// which never RETURN cannot make chains thousands long.
const DEEPEST_REPEAT: usize = 32;

/// An index into [`CallTree::nodes`].
pub type NodeId = u32;
pub const MAIN_PROGRAM: NodeId = 0;

/// A subroutine's first line, if that is known.
pub type Entry = Option<u16>;

pub struct Node {
    /// The outermost first.
    pub chain: Vec<Entry>,
    parent: NodeId,
    pub calls: u64,
}

pub struct CallTree {
    pub nodes: Vec<Node>,
    children: FxHashMap<(NodeId, Entry), NodeId>,
    /// One for each GO SUB on the machine's stack.
    under_way: Vec<NodeId>,
}

impl CallTree {
    /// With these subroutines under way, the outermost first. They do not count as calls.
    pub fn new(under_way: impl IntoIterator<Item = Entry>) -> Self {
        let main = Node {
            chain: Vec::new(),
            parent: MAIN_PROGRAM,
            calls: 0,
        };
        let mut tree = Self {
            nodes: vec![main],
            children: FxHashMap::default(),
            under_way: Vec::new(),
        };
        under_way.into_iter().for_each(|entry| tree.enter(entry));
        tree
    }

    #[inline]
    pub fn current(&self) -> NodeId {
        self.under_way.last().copied().unwrap_or(MAIN_PROGRAM)
    }

    /// A statement of `line` is starting, with so many GO SUBs on the stack.
    #[inline]
    pub fn follow(&mut self, depth: usize, line: u16) {
        self.under_way.truncate(depth);
        while self.under_way.len() < depth {
            self.enter(Some(line));
            let called = self.current();
            self.nodes[called as usize].calls += 1;
        }
    }

    fn enter(&mut self, entry: Entry) {
        let parent = self.current();
        let child = self.children.entry((parent, entry));
        let child = *child.or_insert_with(|| child_of(&mut self.nodes, parent, entry));
        self.under_way.push(child);
    }
}

fn child_of(nodes: &mut Vec<Node>, parent: NodeId, entry: Entry) -> NodeId {
    let chain = &nodes[parent as usize].chain;
    match chain.iter().rev().position(|&outer| outer == entry) {
        Some(levels) if levels == 0 || chain.len() >= DEEPEST_REPEAT => {
            (0..levels).fold(parent, |node, _| nodes[node as usize].parent)
        }
        _ => {
            let chain = [chain, &[entry][..]].concat();
            nodes.push(Node {
                chain,
                parent,
                calls: 0,
            });
            nodes.len() as NodeId - 1
        }
    }
}
