import Model
import Support
import TextTools

extension Item {
    /// FAT keeps these for devices, with any extension.
    private static let reservedNames: Set<String> = Set(
        ["con", "prn", "aux", "nul"] + (1...9).flatMap { ["com\($0)", "lpt\($0)"] })

    /// `Author - Title`, as an e-reader's disk accepts it.
    var stemOfCopies: String {
        let title = self.title.fileName.nonEmpty ?? "_"
        let stem = creators.first?.fileName.nonEmpty.map { "\($0) - \(title)" } ?? title
        return Self.reservedNames.contains(stem.prefix { $0 != "." }.lowercased()) ? "_" + stem : stem
    }

    /// For a copy of one of its files: `Author - Title.ext`.
    package func name(forCopyOf file: ItemFile) -> String { "\(stemOfCopies).\(file.ending)" }
}

extension ItemFile {
    /// What the name of a copy has after its dot. E-readers know two formats by a double extension.
    package var ending: String {
        if fileExtension == "fbz" { return "fb2.zip" }
        let isKepub = [path, Path(path.stem)].contains { $0.fileExtension == "kepub" }
        return format == .epub && isKepub ? "kepub.epub" : fileExtension
    }
}
