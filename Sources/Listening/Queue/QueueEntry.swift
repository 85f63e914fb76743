import Support

/// One turn of a song in the queue, which may hold the same song twice.
package struct QueueEntry: Hashable, Sendable {
    /// It stays the same while entries around it come, go and are shuffled.
    package let key: Int
    package let song: Int

    package init(key: Int, song: Int) {
        self.key = key
        self.song = song
    }
}

extension [QueueEntry] {
    package init(packed json: JSON) {
        let numbers: [Int] = [Int](packed: json)
        self = (0..<numbers.count / 2).map { QueueEntry(key: numbers[2 * $0], song: numbers[2 * $0 + 1]) }
    }

    package var packed: JSON {
        var numbers: [Int] = []
        numbers.reserveCapacity(2 * count)
        for entry in self {
            numbers.append(entry.key)
            numbers.append(entry.song)
        }
        return numbers.packed
    }
}

/// Numbers as one string, with a space after each. That is many times quicker to write and read than a JSON array.
extension [Int] {
    init(packed json: JSON) {
        self = []
        var number: Int = 0
        for byte in (json.string ?? "").utf8 {
            if byte == 0x20 {
                append(number)
                number = 0
            } else {
                number = (number &* 10 &+ Int(byte & 0x0F)) & .max
            }
        }
    }

    var packed: JSON {
        var text: String = ""
        text.reserveCapacity(7 * count)
        for number in self {
            text += String(number)
            text += " "
        }
        return JSON(text)
    }
}
