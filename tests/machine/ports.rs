use crate::rig::{IN_A_C, OUT_A_FE, UNCONTENDED, at, model_at};
use zx48::Keys;
use zx48::machine::Machine;
use zx48::spectrum::Model;

fn read(mut machine: Machine, port: u16) -> u8 {
    machine.registers.set_bc(port);
    machine.step();
    machine.registers.a
}

fn read_with(chord: &str, port: u16) -> u8 {
    let mut machine = at(0, UNCONTENDED, &IN_A_C);
    machine.set_keys(Keys::named(chord).unwrap());
    read(machine, port)
}

#[test]
fn each_half_row_is_as_the_manual_gives_it() {
    let rows = [
        (65278, "caps z x c v"),
        (65022, "a s d f g"),
        (64510, "q w e r t"),
        (63486, "1 2 3 4 5"),
        (61438, "0 9 8 7 6"),
        (57342, "p o i u y"),
        (49150, "enter l k j h"),
        (32766, "space sym m n b"),
    ];
    for (port, keys) in rows {
        for (bit, key) in keys.split(' ').enumerate() {
            assert_eq!(read_with(key, port), 0xBF ^ 1 << bit, "{key}");
            assert_eq!(read_with(key, port ^ 0xFF00), 0xBF, "{key}");
        }
    }
    assert_eq!(read_with("a+w", 0x00FE), 0xBC);
}

#[test]
fn the_joystick_is_active_high() {
    let bytes = ["a", "right", "left", "down", "up", "fire+up"].map(|chord| read_with(chord, 31));
    assert_eq!(bytes, [0, 1, 2, 4, 8, 24]);
}

#[test]
fn the_ear_input_follows_the_outputs() {
    let inputs = |issue_2| {
        [0x00, 0x08, 0x10, 0x18].map(|output| {
            let model = Model {
                issue_2,
                ..Model::default()
            };
            let mut machine = model_at(model, 0, UNCONTENDED, &[OUT_A_FE, IN_A_C].concat());
            machine.registers.a = output;
            machine.step();
            read(machine, 0xFFFE)
        })
    };
    assert_eq!(inputs(false), [191, 191, 255, 255]);
    assert_eq!(inputs(true), [191, 255, 255, 255]);
}

#[test]
fn the_floating_bus_shows_the_first_byte_at_14338() {
    let bytes = (14337..14348).map(|sampled| {
        let mut machine = at(sampled - 11, UNCONTENDED, &IN_A_C);
        machine.write_bytes(0x4000, &[1, 2, 3]);
        machine.write_bytes(0x5800, &[11, 12, 13]);
        read(machine, 0x00FF)
    });
    assert_eq!(
        bytes.collect::<Vec<_>>(),
        [255, 1, 11, 2, 12, 255, 255, 255, 255, 3, 13]
    );
}
