#pragma once
#include <libxml/HTMLparser.h>
#include <libxml/parser.h>

#include "../lazy.h"

#define SHELF_XML_FUNCTIONS(X)                                                                      \
    X(xmlInitParser) X(xmlNewParserCtxt) X(xmlFreeParserCtxt) X(xmlCtxtReadIO) X(xmlStopParser)     \
    X(xmlFreeDoc) X(xmlDictSize) X(htmlNewParserCtxt) X(htmlCtxtReadIO) X(htmlEntityLookup)
SHELF_LAZY_LIBRARY(XMLFunctions, shelf_load_xml, "libxml2.so.2", SHELF_XML_FUNCTIONS)
