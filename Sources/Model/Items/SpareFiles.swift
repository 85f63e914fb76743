import Support
import TextTools

/// The files and covers for which a merge had no room. Details name them, one on a line.
extension Item {
    package var spareFiles: [Path] { spares(in: Combination.filesDetail).map { Path($0) } }

    /// A spare that has become the item's own changes places with the one that it replaced.
    package mutating func exchangeSpares(since old: Item) {
        if details[Combination.filesDetail] != nil {
            for file in files where !old.files.contains(file) {
                exchange(file.path, for: old.file(ofFormat: file.format)?.path.text, in: Combination.filesDetail)
            }
        }
        if let cover = picture.path, cover != old.picture.path {
            exchange(cover, for: old.picture.path?.text ?? old.picture.url, in: Combination.coversDetail)
        }
    }

    package mutating func removeSpare(_ file: Path) { exchange(file, for: nil, in: Combination.filesDetail) }

    private func spares(in detail: String) -> [String] {
        details[detail]?.split(separator: "\n").map(String.init) ?? []
    }

    private mutating func exchange(_ spare: Path, for other: String?, in detail: String) {
        let lines: [String] = spares(in: detail)
        // Shelf's own copy is the same file in whichever folder the library is now.
        let isOwn: Bool = Digest.isWellFormed(spare.stem)
        let rest: [String] = lines.filter { isOwn ? Path($0).name != spare.name : $0 != spare.asDetail }
        guard rest.count < lines.count else { return }
        let all: [String] = rest + (other.map { [$0] } ?? [])
        details[detail] = all.uniqued().joined(separator: "\n").nonEmpty
    }
}

extension Path {
    /// As a detail holds it, which is not always as the disk does: accents are composed, for one.
    package var asDetail: String { text.tidyLines }
}
