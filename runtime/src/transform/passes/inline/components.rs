//! The strongly connected components of a graph, by Tarjan's algorithm without recursion.

/// The components of the graph in which node `n` has edges to `edges[n]`. Each comes after all that it reaches.
pub(super) fn components(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    const UNSEEN: usize = 0;
    const FINISHED: usize = usize::MAX;
    // For an open node, the least height on `open` that it is known to reach.
    let mut lowest = vec![UNSEEN; edges.len()];
    let (mut found, mut open) = (Vec::new(), Vec::new());
    // Each node of the current path, with its own height on `open` and its next edge.
    let mut path: Vec<(usize, usize, usize)> = Vec::new();
    for root in 0..edges.len() {
        let mut entering = Some(root).filter(|&root| lowest[root] == UNSEEN);
        loop {
            if let Some(node) = entering.take() {
                open.push(node);
                lowest[node] = open.len();
                path.push((node, open.len(), 0));
            }
            let Some((node, height, next)) = path.last_mut() else { break };
            match edges[*node].get(*next) {
                Some(&target) if lowest[target] == UNSEEN => entering = Some(target),
                Some(&target) => {
                    lowest[*node] = lowest[*node].min(lowest[target]);
                    *next += 1;
                }
                None => {
                    if lowest[*node] == *height {
                        let component = open.split_off(*height - 1);
                        component.iter().for_each(|&member| lowest[member] = FINISHED);
                        found.push(component);
                    }
                    path.pop();
                }
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cycles_stay_together_and_follow_what_they_reach() {
        let edges = [vec![1], vec![2, 3], vec![0], vec![4], vec![3, 5], vec![5], vec![0]];
        assert_eq!(components(&edges), [vec![5], vec![3, 4], vec![0, 1, 2], vec![6]]);
    }

    #[test]
    fn a_long_chain_needs_no_stack() {
        let edges: Vec<Vec<usize>> = (1..=200_000).map(|next| vec![next % 200_000]).collect();
        assert_eq!(components(&edges).len(), 1);
    }
}
