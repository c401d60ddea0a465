//! Sorting a few items. Each use of the standard sorts adds about 3 kB to the compressed WebAssembly module.

/// A stable sort by insertion.
pub(crate) fn sort_few<T, K: PartialOrd>(items: &mut [T], key: impl Fn(&T) -> K) {
    for last in 1..items.len() {
        let mut place = last;
        while place > 0 && key(&items[place]) < key(&items[place - 1]) {
            items.swap(place, place - 1);
            place -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn it_agrees_with_the_standard_sort() {
        let mut rng = Rng::new(&[1]);
        for length in 0..40 {
            let mut items: Vec<_> = (0..length).map(|place| (rng.below(8), place)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            sort_few(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
    }
}
