/// A cyclic redundancy check as Ogg and FLAC use it: from zero, with the highest bit first.
struct Checksum {
    static let oggPage: Checksum = Checksum(width: 32, polynomial: 0x04C1_1DB7)
    static let flacHeader: Checksum = Checksum(width: 8, polynomial: 0x07)
    static let flacFrame: Checksum = Checksum(width: 16, polynomial: 0x8005)

    private let width: Int
    private let table: [Int]

    private init(width: Int, polynomial: Int) {
        self.width = width
        table = (0..<256).map { byte in
            (0..<8).reduce(byte << (width - 8)) { sum, _ in
                (sum << 1 ^ (sum >> (width - 1) == 1 ? polynomial : 0)) & (1 << width - 1)
            }
        }
    }

    func of(_ bytes: [UInt8]) -> Int {
        let (mask, shift) = (1 << width - 1, width - 8)
        var sum: Int = 0
        for byte in bytes { sum = (sum &<< 8 & mask) ^ table[sum &>> shift ^ Int(byte)] }
        return sum
    }
}
