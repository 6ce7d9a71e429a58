use std::hint::black_box;

#[inline(never)]
fn service(port: u32) -> u32 {
    match port {
        22 => 7,
        443 => 19,
        993 => 4,
        1433 => 88,
        3306 => 52,
        5432 => 31,
        6379 => 66,
        8080 => 95,
        11211 => 13,
        27017 => 40,
        _ => 0,
    }
}

#[inline(never)]
fn keyword(word: &str) -> u32 {
    match word {
        "as" => 12,
        "break" => 47,
        "const" => 3,
        "continue" => 91,
        "crate" => 28,
        "else" => 64,
        "enum" => 15,
        "extern" => 73,
        "false" => 39,
        "fn" => 56,
        "for" => 82,
        "impl" => 20,
        _ => 0,
    }
}

fn main() {
    println!("{:?}", [22, 5432, 27017, 23].map(|port| service(black_box(port))));
    println!("{:?}", ["as", "continue", "impl", "imp", ""].map(|w| keyword(black_box(w))));
}
