use proptest::prelude::*;

use super::*;

/// Written by a separate program, with the weights that `src/model/tests.rs` works through on paper.
const FORMAT_1: &[u8] = include_bytes!("format-1.nncp");

#[test]
fn a_file_of_format_1_still_loads_and_saves_as_it_was() {
    let network = Network::load(FORMAT_1).unwrap();
    assert_eq!((network.observed(), network.predicted()), (2, 3));
    assert_eq!(block_on(network.predict(&[1.0, 4.0], 2)).unwrap(), [2.25, 2.3125]);
    assert_eq!(network.save(), FORMAT_1);
}

#[test]
fn a_saved_network_predicts_the_same_after_loading() {
    let (network, _) = fit(100, 4, 5, &brief(1));
    let loaded = Network::load(&network.save()).unwrap();
    let (_, histories) = simulated(50, 4, 2);
    assert_eq!(block_on(loaded.predict(&histories, 7)).unwrap(), block_on(network.predict(&histories, 7)).unwrap());
    assert_eq!(loaded, network);
}

/// The fixture with one of its four-byte words replaced, and a checksum to match.
fn with_word(place: usize, word: [u8; 4]) -> Result<Network, Error> {
    let mut bytes = FORMAT_1[..FORMAT_1.len() - 4].to_vec();
    bytes[16 + 4 * place..][..4].copy_from_slice(&word);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    Network::load(&bytes)
}

#[test]
fn each_kind_of_wrong_file_gets_its_own_refusal() {
    assert_eq!(Network::load(b"id,year,c0\n"), Err(Error::NotANetwork));
    assert_eq!(with_word(0, 2u32.to_le_bytes()), Err(Error::NewerFormat { found: 2, known: 1 }));
    for (place, value) in [(0, 0), (1, 3), (1, u32::MAX), (2, 2), (3, 0), (4, 201), (5, f32::NAN.to_bits())] {
        assert!(matches!(with_word(place, value.to_le_bytes()), Err(Error::Damaged(_))), "word {place}");
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_change_or_cut_is_refused(at in 0..FORMAT_1.len(), flip in 1..=255u8) {
        let mut changed = FORMAT_1.to_vec();
        changed[at] ^= flip;
        for bytes in [&changed[..], &FORMAT_1[..at], &[FORMAT_1, &[flip]].concat()] {
            prop_assert!(Network::load(bytes).is_err());
        }
    }
}
