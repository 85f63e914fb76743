import Model
import Support
import TextTools

/// The authors of a book as a reading device names them.
enum DeviceAuthors {
    private static let nobody: Set<String> = ["unknown author", "n/a", "unbekannter autor", "auteur inconnu"]

    /// One on each line, or as any list gives them. A Kindle gives the sender of a document that was mailed to it.
    static func split(_ text: String?) -> [String] {
        (text ?? "").lines.prefix(Item.listLimit).flatMap { AuthorNames.split(String($0.prefix(Item.nameLimit))) }
            .filter {
                !$0.isEmpty && !$0.contains("@") && !CalibreAuthors.isUnknown($0) && !nobody.contains($0.lowercased())
            }
    }
}
