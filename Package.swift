// swift-tools-version: 6.0
import PackageDescription

func system(_ name: String, pkgConfig: String? = nil) -> Target {
    .systemLibrary(name: name, path: "Sources/System/\(name)", pkgConfig: pkgConfig)
}

func module(_ name: String, uses dependencies: [Target.Dependency], exclude: [String] = []) -> Target {
    // These spend little time in their own code, and optimising them for size shortens the first build.
    let isCompact: Bool = [
        "Shell", "Server", "ShelfApp", "Exporting", "Reading", "Rooms", "Listening", "Services", "Playback",
    ].contains(name)
    let settings: [SwiftSetting] = isCompact ? [.unsafeFlags(["-Osize"], .when(configuration: .release))] : []
    return .target(name: name, dependencies: dependencies, exclude: exclude, swiftSettings: settings)
}

// Scripts/order-functions says why.
let ordering: [String] = [
    "-use-ld=lld", "-Xlinker", "--no-warn-symbol-ordering",
    "-Xlinker", "--symbol-ordering-file=\(Context.packageDirectory)/Sources/shelf/first-functions.txt",
]

let base: [Target.Dependency] = ["Model", "TextTools", "Support"]

// A module uses only modules that stand below it. docs/architecture.md says what each is for.
let package: Package = Package(
    name: "shelf",
    products: [.executable(name: "shelf", targets: ["shelf"])],
    targets: [
        .executableTarget(
            name: "shelf", dependencies: ["Shell", "Server", "Documents", "Support"], exclude: ["first-functions.txt"],
            linkerSettings: [.unsafeFlags(ordering, .when(configuration: .release))]),
        module("Shell", uses: ["ShelfApp", "Terminal"] + base),
        module("Server", uses: ["CMicrohttpd", "CWebPage", "ShelfApp"] + base, exclude: ["Page"]),
        module(
            "ShelfApp",
            uses: [
                "Importing", "Exporting", "Maintenance", "Reading", "Search", "Rooms", "Listening", "LibraryStore",
                "Services", "Formats",
            ] + base),
        module("Importing", uses: ["LibraryStore", "Services", "Documents", "Formats", "Markup", "Database"] + base),
        module("Exporting", uses: ["LibraryStore", "Formats"] + base),
        module("Maintenance", uses: ["LibraryStore"] + base),
        module("Reading", uses: ["LibraryStore", "TextStore", "Documents", "Formats"] + base),
        module("Search", uses: ["LibraryStore", "TextStore", "Documents", "Database"] + base),
        module("Rooms", uses: ["CMosquitto", "Listening"] + base),
        module("Listening", uses: ["LibraryStore", "Playback", "Services", "Formats", "Markup"] + base),
        module("LibraryStore", uses: ["Database"] + base),
        module("TextStore", uses: ["Database"] + base),
        module(
            "Documents",
            uses: [
                "CDjVu", "CGD", "CICU", "CLinux", "CMarkdown", "CMobi", "CPoppler", "CTagLib", "CZip", "Markup",
            ] + base),
        module("Services", uses: ["CCurl", "Markup"] + base),
        module("Formats", uses: ["CICU", "Markup"] + base),
        module("Playback", uses: ["CSystemd", "TextTools", "Support"]),
        module("Terminal", uses: ["CLinux", "CQREncode", "CReadline", "TextTools", "Support"]),
        module("Model", uses: ["TextTools", "Support"]),
        module("Markup", uses: ["CMarkdown", "CXML", "TextTools", "Support"]),
        module("Database", uses: ["CSQLite", "Support"]),
        module("TextTools", uses: ["CCLD2", "CICU", "CStemmer", "CUchardet", "Support"]),
        module("Support", uses: ["CLinux", "CNettle", "CYajl"]),
        system("CCLD2"),
        system("CCurl"),
        system("CDjVu"),
        system("CGD"),
        system("CICU"),
        system("CLinux"),
        system("CMarkdown"),
        system("CMicrohttpd"),
        system("CMobi"),
        system("CMosquitto"),
        system("CNettle"),
        system("CPoppler", pkgConfig: Context.packageDirectory + "/Sources/System/CPoppler/headers.pc"),
        system("CQREncode"),
        system("CReadline"),
        system("CSQLite"),
        system("CStemmer"),
        system("CSystemd"),
        .target(name: "CTagLib", path: "Sources/System/CTagLib", publicHeadersPath: "."),
        system("CUchardet"),
        .target(
            name: "CWebPage", path: "Sources/System/CWebPage", publicHeadersPath: ".",
            cSettings: [.headerSearchPath("../../Server/Page")]),
        system("CXML", pkgConfig: Context.packageDirectory + "/Sources/System/CXML/headers.pc"),
        system("CYajl"),
        system("CZip"),

        .target(name: "TestSupport", dependencies: ["Support"], path: "Tests/TestSupport"),
        .target(
            name: "LibraryTestSupport", dependencies: ["LibraryStore", "Database", "TestSupport"],
            path: "Tests/LibraryTestSupport"),
        .testTarget(name: "ShellTests", dependencies: ["Shell", "LibraryTestSupport"]),
        .testTarget(name: "ServerTests", dependencies: ["Server", "LibraryTestSupport"]),
        .testTarget(name: "ShelfAppTests", dependencies: ["ShelfApp", "TestSupport"]),
        .testTarget(name: "ImportingTests", dependencies: ["Importing", "LibraryTestSupport"]),
        .testTarget(name: "ExportingTests", dependencies: ["LibraryTestSupport"]),
        .testTarget(name: "MaintenanceTests", dependencies: ["LibraryTestSupport"]),
        .testTarget(name: "ReadingTests", dependencies: ["Search", "LibraryTestSupport"]),
        .testTarget(name: "LibraryStoreTests", dependencies: ["LibraryStore", "LibraryTestSupport"]),
        .testTarget(name: "TextStoreTests", dependencies: ["TextStore", "TestSupport"]),
        .testTarget(name: "RoomsTests", dependencies: ["Rooms", "TestSupport"]),
        .testTarget(name: "SearchTests", dependencies: ["Search", "LibraryTestSupport"]),
        .testTarget(name: "ServicesTests", dependencies: ["Services", "TestSupport"]),
        .testTarget(name: "ListeningTests", dependencies: ["Listening", "TestSupport"]),
        .testTarget(name: "DocumentsTests", dependencies: ["Documents", "TestSupport"]),
        .testTarget(name: "FormatsTests", dependencies: ["Formats", "TestSupport"]),
        .testTarget(name: "ModelTests", dependencies: ["Model", "TestSupport"]),
        .testTarget(name: "MarkupTests", dependencies: ["Markup", "TestSupport"]),
        .testTarget(name: "TextToolsTests", dependencies: ["TextTools", "TestSupport"]),
        .testTarget(name: "SupportTests", dependencies: ["Support", "TestSupport"]),
        .testTarget(name: "CompatibilityTests", dependencies: ["Support", "TestSupport"]),
    ]
)

// Only `make fuzz` builds this, because it takes its `main` from libFuzzer.
if Context.environment["SHELF_FUZZ"] != nil {
    package.targets.append(.executableTarget(name: "Fuzz", dependencies: ["Shell", "TestSupport"], path: "Tests/Fuzz"))
}
