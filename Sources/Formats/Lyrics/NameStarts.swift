import Support
import Synchronization
import TextTools

/// How the names in a folder begin. The last folder's are kept, since each of its files may ask.
package struct NameStarts: Sendable {
    /// Enough for a track's number and the mark after it.
    private static let length: Int = 7
    private static let last: Mutex<(folder: Path, modified: Int?, starts: NameStarts)?> = Mutex(nil)

    /// Every beginning of a name, up to that length.
    private let starts: Set<String>
    /// Of names like `2 Artist - Title`, the numbers before each artist and the titles that each has.
    private var titles: [String: [Int: Set<String>]] = [:]
    private var numbers: Set<Int> = []

    package init(stems: [String] = []) {
        let numbered: [String] = stems.filter { $0.prefix(2).contains(where: \.isNumber) }
        starts = Set(numbered.flatMap { stem in (1...Self.length).map { String(stem.prefix($0)) } })
        for stem in numbered {
            let text: Bytes = Bytes(stem.utf8)
            let digits: Bytes = text.prefix(while: \.isDigit)
            guard digits.count <= 3, let number = Int(digits.string), text[digits.endIndex...].begins(with: " ")
            else { continue }
            numbers.insert(number)
            guard let (artist, title) = SongFileName.halves(of: text[digits.endIndex...]) else { continue }
            titles[artist.string.folded, default: [:]][number, default: []].insert(title.string)
        }
    }

    static func inFolder(_ folder: Path) -> NameStarts {
        let modified: Int? = folder.status?.modified
        return last.withLock { last in
            if let last, last.folder == folder, last.modified == modified { return last.starts }
            let starts: NameStarts = NameStarts(stems: ((try? folder.children()) ?? []).map(\.stem))
            last = (folder, modified, starts)
            return starts
        }
    }

    func hasName(beginning start: String) -> Bool { starts.contains(start) }

    /// Whether a number before an artist counts tracks. That of a band is the same in each of its songs.
    func counts(_ number: Int, isPadded: Bool, before artist: String) -> Bool {
        let own: [Int: Set<String>] = titles[artist.folded] ?? [:]
        if own.keys.contains(where: { $0 != number }) { return true }
        guard own[number, default: []].count <= 1, number > 0 else { return false }
        if isPadded { return numbers.contains(number - 1) || numbers.contains(number + 1) }
        // Bands' numbers may be neighbours by chance, so various artists must count from 1, or from a disc's 101.
        let first: Int = number > 100 && number % 100 > 0 ? number - number % 100 + 1 : 1
        return (first...max(number, first == 1 ? 3 : first + 1)).allSatisfy(numbers.contains)
    }
}
