import Support
import TestSupport
import Testing

/// From the top. A module may import those in later rows.
private let layers: [[String]] = [
    ["shelf"], ["Shell", "Server"], ["ShelfApp"], ["Rooms"],
    ["Importing", "Exporting", "Maintenance", "Reading", "Search", "Listening"], ["LibraryStore", "TextStore"],
    ["Documents", "Formats", "Services", "Playback", "Terminal"], ["Model", "Markup"], ["Database", "TextTools"],
    ["Support"],
]

/// SwiftPM lets a module import whatever its dependencies import, so the manifest alone does not keep the layers.
private func imports(of module: String) throws -> Set<String> {
    var walk = FolderWalk()
    try walk.enter(Project.root.appending("Sources/\(module)"))
    let lines = try walk.files.flatMap { try $0.contents().split(separator: "\n") }
    return Set(lines.filter { $0.hasPrefix("import ") }.map { String($0.dropFirst(7)) }).intersection(layers.joined())
}

@Test func everyModuleImportsOnlyThoseBelowIt() throws {
    let modules = try Project.root.appending("Sources").children().map(\.name).filter { $0 != "System" }
    #expect(Set(modules) == Set(layers.joined()))
    for (row, modules) in layers.enumerated() {
        for module in modules {
            #expect(try imports(of: module).subtracting(layers.dropFirst(row + 1).joined()) == [], "\(module)")
        }
    }
}

@Test func theShellReachesStorageOnlyThroughTheApp() throws {
    #expect(try imports(of: "Shell") == ["ShelfApp", "Terminal", "Model", "TextTools", "Support"])
}

@Test func theServerReachesStorageOnlyThroughTheApp() throws {
    #expect(try imports(of: "Server") == ["ShelfApp", "Model", "TextTools", "Support"])
}

@Test func onlyTheShellHasATerminalAndNoEdgeHasADatabase() throws {
    #expect(try layers.joined().filter { try imports(of: $0).contains("Terminal") } == ["Shell"])
    for edge in layers[6] { #expect(try !imports(of: edge).contains("Database"), "\(edge)") }
}
