package model

import (
	"github.com/p3-lang/p3/runtime/internal/explain"
	"github.com/p3-lang/p3/runtime/internal/ground"
	"github.com/p3-lang/p3/runtime/internal/params"
	"github.com/p3-lang/p3/runtime/internal/train"
)

// These types are made by the stages behind a Model. Each is plain data, and its comment names its fields.

// Progress reports on training: the Stage that has ended, in words, and for a pass over the questions, its Epoch and
// an estimate of the TimeLeft.
type Progress = train.Progress

// Summary says what a model was trained on: how many Environments and Questions, and perhaps the path of that Data.
// It counts the LearnedEntries of the lexicon, and lists the Epochs and the questions that the last one Skipped.
type Summary = params.Summary

// Epoch is one pass over the questions, measured as it went: the mean Loss, the Accuracy, and how many were Skipped.
type Epoch = params.Epoch

// Skipped has the ID of a training question that was of no use, and the Reason.
type Skipped = params.Skipped

// Weight has the name of a Feature, and its Weight.
type Weight = explain.Weight

// Explanation is read off the search that gave an answer. It has the question's Words and likeliest Derivation, the
// Forms that ran, the Choices that they made, a Tree of the likeliest executions, the Entities in the denotation, and
// how the Options were read. Rest has what the Forms, the Denotations and the Options' executions each lack to add up
// to 1. Notes say how the environment was understood, and Advice what to try after a Reason.
type Explanation = explain.Explanation

// Word has the Text of a token of the question, and says whether it was Skipped or Unknown.
type Word = explain.Word

// FormChance is a logical Form that ran, with its Probability and either its likeliest Denotation or its Failure.
type FormChance = explain.FormChance

// Choice is a predicate instance with its likeliest value, as a Fact. It has that value's Probability given the
// question, its Perceived probability on the instance's own features, and the strongest of those Features. Read is the
// probability that an execution reads the instance, and Fixed marks a value that was forced, given or all but certain.
// The Features end with items marked Rest, so that they add up to LogOdds.
type Choice = explain.Choice

// Branch is a node of an execution tree: the Choice that led to it, its Share of the form's probability, and its
// Children. A leaf has a Denotation or has Failed. At the root, Settled has what was read as true without forking,
// and Rest is the share of the executions that are not shown.
type Branch = explain.Branch

// OptionMatch has an option's Text and what it Mentions, its Match with the likeliest denotation, and its probability
// by Executions and by the Prior. Its Probability is the sum of Executions, its share of the Rest, and the Mix.
type OptionMatch = explain.OptionMatch

// View is an environment as the model sees it before any question: its Entities, its Facts, and Notes on how its file
// was understood. That of a picture also has the Picture as it was seen, and the environment Typed as a file's text.
type View = ground.View

// ViewedEntity has an entity's ID and Name, and the left, top, right and bottom of its Box if it has one.
type ViewedEntity = ground.ViewedEntity

// ViewedFact is a Fact with its Probability. Certain marks one of the theory's own facts, which cannot be forced.
type ViewedFact = ground.ViewedFact
