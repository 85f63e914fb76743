import Support

package enum Key: Equatable, Sendable {
    case character(Character)
    /// Ctrl with a letter, given in lower case.
    case control(Character)
    case up, down, left, right, pageUp, pageDown, home, end, enter, backspace, delete, escape, tab, backTab
    /// Text that was pasted, and so must not be taken for commands.
    case paste(String)
    case unknown

    /// In bytes. It holds more than the longest note in any script.
    private static let longestPaste: Int = 1 << 18

    /// Reads one key and no more, so that what is typed after it is left for whoever reads next.
    /// Nil at the end of input.
    static func read(from input: Descriptor) throws(Failure) -> Key? {
        guard let first = try input.read(upTo: 1).first else { return nil }
        func more() throws(Failure) -> UInt8? { input.isReady(within: 0.05) ? try input.read(upTo: 1).first : nil }
        switch first {
        case 0x0A, 0x0D: return .enter
        case 0x09: return .tab
        case 0x08, 0x7F: return .backspace
        case 0x1B:
            guard let introducer = try more() else { return .escape }
            guard introducer == UInt8(ascii: "[") || introducer == UInt8(ascii: "O") else { return .unknown }
            var sequence: [UInt8] = []
            while sequence.last ?? 0 < 0x40, sequence.count < 16, let byte = try more() { sequence.append(byte) }
            if sequence.elementsEqual("200~".utf8) { return try paste(from: input) }
            return sequences[String(decoding: sequence, as: UTF8.self)] ?? .unknown
        case 0..<0x20: return .control(Character(Unicode.Scalar(first | 0x60)))
        default:
            var bytes = [first]
            while bytes.count < (~first).leadingZeroBitCount, let byte = try more() { bytes.append(byte) }
            return String(validating: bytes, as: UTF8.self)?.first.map(Key.character) ?? .unknown
        }
    }

    /// Reads up to the sequence that ends it, and keeps only the start of a huge one.
    private static func paste(from input: Descriptor) throws(Failure) -> Key {
        let ending: [UInt8] = Array("\u{1B}[201~".utf8)
        var text: [UInt8] = []
        var last: [UInt8] = []
        while last != ending, input.isReady(within: 1), let byte = try input.read(upTo: 1).first {
            last.append(byte)
            guard last.count > ending.count else { continue }
            if case let first = last.removeFirst(), text.count < longestPaste { text.append(first) }
        }
        return .paste(String(decoding: last == ending ? text : text + last, as: UTF8.self))
    }

    private static let sequences: [String: Key] = [
        "A": .up, "B": .down, "C": .right, "D": .left, "H": .home, "F": .end, "Z": .backTab,
        "1~": .home, "7~": .home, "4~": .end, "8~": .end, "5~": .pageUp, "6~": .pageDown, "3~": .delete,
    ]
}
